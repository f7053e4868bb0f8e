//! The window: a front door that passes the pages' requests to the engine, and its events and pictures back.

mod changes;
mod dialogs;
mod display;
mod drops;
mod leaving;
#[cfg(late_libraries)]
mod libraries;
mod line;
mod live;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod memory;
mod menu;
mod pictures;
mod placement;
mod tray;

pub use dialogs::say_why_not;
pub use display::check_display;
pub use tray::take_seat;

use errand_engine::{Engine, Seat};
use errand_protocol::{Code, Failure, Request, Response};
use line::Line;
use tauri::{AppHandle, Manager, RunEvent, State, Url, WebviewUrl, WebviewWindow, WebviewWindowBuilder, WindowEvent};

const MAIN: &str = "main";

/// Shows the window, and returns when Errand is quit. Call it on the main thread, after [`check_display`].
pub fn open(engine: Engine, runtime: tokio::runtime::Handle, seat: Seat, in_tray: bool) -> Result<(), Failure> {
    tauri::async_runtime::set(runtime);
    errand_engine::let_keychain_prompt();
    errand_protocol::advise_for_window();
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    memory::give_large_blocks_back();
    let cache = engine.home().join("window");
    let schedules = engine.keep_schedules(in_tray);
    let app = tauri::Builder::default()
        .manage(engine)
        .manage(changes::Listener::default())
        .manage(Line::<drops::Drag>::default())
        .on_window_event(drops::pass_on)
        .manage(live::Watches::default())
        .manage(tray::Tray::default())
        .manage(placement::Placement::read(&cache))
        .manage(Line::<menu::Order>::default())
        .menu(menu::build)
        .on_menu_event(menu::heed)
        .register_asynchronous_uri_scheme_protocol("picture", pictures::serve)
        .invoke_handler(tauri::generate_handler![
            request,
            changes::listen,
            drops::listen_for_drops,
            dialogs::choose_paths,
            menu::listen_to_menu,
            menu::choose_from_menu,
            tray::has_tray,
            live::watch,
            live::next_frame,
            live::unwatch
        ])
        .build(tauri::generate_context!())
        .map_err(could_not_open)?;
    let window = WebviewWindowBuilder::new(app.handle(), MAIN, WebviewUrl::default())
        .title("Errand")
        .visible(!in_tray)
        .data_directory(cache)
        .on_navigation(is_own_page);
    let window = placement::restore(app.handle(), window).map_err(could_not_open)?;
    display::give_page_keys_first(&window).map_err(could_not_open)?;
    open_on_notification(app.handle().clone());
    tray::start(app.handle(), seat, in_tray);
    let schedules = tauri::async_runtime::spawn(schedules);
    app.run_return(heed);
    schedules.abort();
    Ok(())
}

fn main_window(app: &AppHandle) -> Option<WebviewWindow> {
    app.get_webview_window(MAIN)
}

fn heed(app: &AppHandle, event: RunEvent) {
    match event {
        RunEvent::WindowEvent { event: WindowEvent::CloseRequested { api, .. }, .. } => {
            api.prevent_close();
            leaving::close(app);
        }
        // A computer that shuts down gives no warning.
        RunEvent::WindowEvent { event: WindowEvent::Focused(false), .. } => placement::remember(app),
        RunEvent::ExitRequested { .. } => tray::end(app),
        RunEvent::Exit => {
            tray::end(app);
            // Quit from the Dock, the process ends as soon as this returns.
            if cfg!(target_os = "macos") {
                tauri::async_runtime::block_on(app.state::<Engine>().shutdown());
            }
        }
        #[cfg(target_os = "macos")]
        RunEvent::Reopen { .. } => tray::bring_back(app),
        _ => {}
    }
}

fn open_on_notification(app: AppHandle) {
    errand_engine::on_notification_pressed(move |run| {
        let own = app.clone();
        drop(app.run_on_main_thread(move || {
            tray::bring_back(&own);
            run.into_iter().for_each(|run| own.state::<Line<menu::Order>>().send(menu::Order::Run(run)));
        }));
    });
}

#[tauri::command]
async fn request(engine: State<'_, Engine>, request: Request) -> Result<Response, Failure> {
    engine.request(request).await
}

/// A link dropped on the window must not replace it with a site.
fn is_own_page(url: &Url) -> bool {
    // Anywhere but on Windows, that name leads to whatever listens on this computer.
    url.scheme() == "tauri" || (cfg!(windows) && url.host_str() == Some("tauri.localhost") && url.port().is_none())
}

fn could_not_open(error: tauri::Error) -> Failure {
    let message = "Errand could not open its window. The command line works without one: see `errand --help`.";
    Failure::new(Code::NoDisplay, message).with_detail(error)
}
