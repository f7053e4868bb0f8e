//! The system's own dialogs: for choosing files and folders, and for what cannot wait for the page.

use errand_protocol::Failure;
use rfd::{AsyncFileDialog, AsyncMessageDialog, FileHandle, MessageButtons, MessageDialogResult, MessageLevel};
use serde::Deserialize;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Mutex;
use tauri::{AppHandle, Manager, WebviewWindow};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Wanted {
    File,
    Files,
    /// A file, with spreadsheets shown first.
    Sheet,
    Folder,
    /// A place to save to, with a name to suggest. The dialog asks before a file is replaced.
    NewFile {
        name: String,
    },
}

const SHEET_ENDINGS: [&str; 8] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xlsb", "xls", "ods"];

/// Where the last choice was made.
static LAST_FOLDER: Mutex<Option<PathBuf>> = Mutex::new(None);

type Answer<T> = Pin<Box<dyn Future<Output = T> + Send>>;
type Choosing = Answer<Vec<FileHandle>>;

/// Gives no paths if the user cancels.
#[tauri::command]
pub async fn choose_paths(window: WebviewWindow, title: String, wanted: Wanted) -> Result<Vec<String>, String> {
    // Left to itself, it would start in whatever folder Errand was started from.
    let usual = || window.path().document_dir().or_else(|_| window.path().home_dir()).unwrap_or_default();
    let last = LAST_FOLDER.lock().ok().and_then(|last| last.clone());
    let start = last.filter(|folder| folder.is_dir()).unwrap_or_else(usual);
    let dialog =
        move |parent: &WebviewWindow| AsyncFileDialog::new().set_title(title).set_directory(start).set_parent(parent);
    let chosen = show(&window, move |parent| open(dialog(parent), wanted)).await.ok_or("the window has closed")?;
    if let (Some(file), Ok(mut last)) = (chosen.first(), LAST_FOLDER.lock()) {
        *last = file.path().parent().map(Path::to_path_buf);
    }
    Ok(chosen.iter().map(|file| file.path().to_string_lossy().into_owned()).collect())
}

fn open(dialog: AsyncFileDialog, wanted: Wanted) -> Choosing {
    fn one(choice: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Choosing {
        Box::pin(async { choice.await.into_iter().collect() })
    }
    match wanted {
        Wanted::File => one(dialog.pick_file()),
        // macOS has no list of filters, and so no way to a file with another ending.
        Wanted::Sheet if cfg!(target_os = "macos") => one(dialog.pick_file()),
        Wanted::Sheet => {
            // GTK tells capitals apart.
            let capitals = SHEET_ENDINGS.map(str::to_uppercase).into_iter().filter(|_| cfg!(target_os = "linux"));
            let endings: Vec<_> = SHEET_ENDINGS.map(String::from).into_iter().chain(capitals).collect();
            one(dialog.add_filter("Spreadsheets", &endings).add_filter("All files", &["*"]).pick_file())
        }
        Wanted::Folder => one(dialog.set_can_create_directories(true).pick_folder()),
        Wanted::NewFile { name } => {
            one(dialog.set_file_name(errand_system::safe_name(&name).unwrap_or_default()).save_file())
        }
        Wanted::Files => {
            let choice = dialog.pick_files();
            Box::pin(async { choice.await.unwrap_or_default() })
        }
    }
}

/// `buttons` are the words for yes and for no.
pub async fn confirm(app: &AppHandle, title: &'static str, text: String, buttons: [&'static str; 2]) -> bool {
    let [yes, no] = buttons;
    match message(app, title, text, MessageButtons::OkCancelCustom(yes.into(), no.into())).await {
        // Some systems answer with the button's words, and some with its role.
        Some(MessageDialogResult::Custom(pressed)) => pressed == yes,
        answer => answer == Some(MessageDialogResult::Ok),
    }
}

/// Why the window did not open, for someone who has no terminal to read that in. It waits for the dialog to close.
pub fn say_why_not(failure: &Failure) {
    if !std::io::stderr().is_terminal() {
        show_error("Errand could not start", &failure.message.replace('\0', ""));
    }
}

/// The other dialogs wait for Tauri's loop, which is not running.
#[cfg(target_os = "linux")]
fn show_error(title: &str, text: &str) {
    use gtk::prelude::DialogExt;
    let dialog = gtk::MessageDialog::builder().message_type(gtk::MessageType::Error).buttons(gtk::ButtonsType::Close);
    dialog.title(title).text(title).secondary_text(text).build().run();
}

#[cfg(not(target_os = "linux"))]
fn show_error(title: &str, text: &str) {
    rfd::MessageDialog::new().set_level(MessageLevel::Error).set_title(title).set_description(text).show();
}

pub fn complain(app: &AppHandle, text: String) {
    let app = app.clone();
    tauri::async_runtime::spawn(async move { message(&app, "That did not work", text, MessageButtons::Ok).await });
}

async fn message(
    app: &AppHandle,
    title: &'static str,
    text: String,
    buttons: MessageButtons,
) -> Option<MessageDialogResult> {
    let dialog = move |parent: &WebviewWindow| -> Answer<MessageDialogResult> {
        let dialog = AsyncMessageDialog::new().set_level(MessageLevel::Warning).set_parent(parent);
        Box::pin(dialog.set_title(title).set_description(text).set_buttons(buttons).show())
    };
    show(&super::main_window(app)?, dialog).await
}

/// Only the main thread may open a dialog, and it must not wait for the answer.
async fn show<T: 'static>(
    window: &WebviewWindow,
    open: impl FnOnce(&WebviewWindow) -> Answer<T> + Send + 'static,
) -> Option<T> {
    let (opened, answer) = tokio::sync::oneshot::channel();
    let parent = window.clone();
    window.run_on_main_thread(move || drop(opened.send(open(&parent)))).ok()?;
    Some(answer.await.ok()?.await)
}
