use errand_protocol::{Code, Failure, advice};
use std::env;
use std::path::{Path, PathBuf};

const NAMES: [&str; 10] = [
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "microsoft-edge-stable",
    "msedge",
    "brave-browser",
    "brave",
    "chromium",
    "chromium-browser",
];

/// What chooses the browser. The variable wins, so whoever has set it must hear of it in the window too.
pub(crate) fn setting() -> String {
    let both = "ERRAND_BROWSER, or the browser in Settings,";
    let is_overruled = std::env::var_os("ERRAND_BROWSER").is_some_and(|path| !path.is_empty());
    advice(if is_overruled { both } else { "“Browser program” in Settings" }, both)
}

/// Finds Chrome, Edge, Brave or Chromium. `chosen`, a path or a name on `PATH`, is used or refused, never replaced.
pub fn find(chosen: Option<&str>) -> Result<PathBuf, Failure> {
    if let Some(chosen) = chosen.map(str::trim).filter(|chosen| !chosen.is_empty()) {
        return which::which(inside_bundle(Path::new(chosen))).map_err(|_| {
            let message = format!(
                "There is no browser at “{chosen}”. Set {} to the program file of Chrome, Edge, Brave or Chromium, or \
                 clear it to let Errand look for one.",
                setting()
            );
            Failure::new(Code::NoBrowser, message)
        });
    }
    let mut confined = None;
    for found in NAMES.iter().map(PathBuf::from).chain(usual_places()).filter_map(|each| which::which(each).ok()) {
        if !is_snap(&found) {
            return Ok(found);
        }
        confined.get_or_insert(found);
    }
    confined.ok_or_else(|| {
        let message = format!(
            "No browser was found. Install Chrome, Edge, Brave or Chromium, or set {} to where yours is.",
            setting()
        );
        Failure::new(Code::NoBrowser, message)
    })
}

/// A snap is the last resort, since it may not use a profile outside its own folders.
pub fn is_snap(executable: &Path) -> bool {
    let wraps_one = || {
        std::fs::metadata(executable).is_ok_and(|file| file.len() < 16_000)
            && std::fs::read_to_string(executable).is_ok_and(|script| script.contains("/snap/bin/"))
    };
    executable.starts_with("/snap") || wraps_one()
}

/// On macOS people point at the application, which is a folder.
fn inside_bundle(chosen: &Path) -> PathBuf {
    match chosen.file_stem() {
        Some(name) if chosen.extension().is_some_and(|end| end == "app") => chosen.join("Contents/MacOS").join(name),
        _ => chosen.into(),
    }
}

fn usual_places() -> Vec<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from);
    let (roots, programs): (Vec<PathBuf>, &[&str]) = if cfg!(windows) {
        (
            ["PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA"].into_iter().filter_map(variable).collect(),
            &[
                r"Google\Chrome\Application\chrome.exe",
                r"Microsoft\Edge\Application\msedge.exe",
                r"BraveSoftware\Brave-Browser\Application\brave.exe",
                r"Chromium\Application\chrome.exe",
            ],
        )
    } else if cfg!(target_os = "macos") {
        (
            variable("HOME").into_iter().chain(["/".into()]).map(|root| root.join("Applications")).collect(),
            &["Google Chrome.app", "Microsoft Edge.app", "Brave Browser.app", "Chromium.app"],
        )
    } else {
        (
            vec!["/".into()],
            &[
                "opt/google/chrome/chrome",
                "opt/microsoft/msedge/msedge",
                "opt/brave.com/brave/brave-browser",
                "usr/bin/chromium",
                "usr/bin/chromium-browser",
                "snap/bin/chromium",
            ],
        )
    };
    programs.iter().flat_map(|program| roots.iter().map(move |root| inside_bundle(&root.join(program)))).collect()
}
