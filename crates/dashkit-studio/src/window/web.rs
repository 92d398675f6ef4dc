//! A canvas in a page.

use std::process::ExitCode;

use dashkit::Registry;
use eframe::egui::Ui;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlCanvasElement;

use crate::launch::Launch;
use crate::studio::Studio;

struct Page {
    studio: Studio,
    canvas: HtmlCanvasElement,
}

impl eframe::App for Page {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.studio.show(ui);
        // The page around the canvas reads these, as when it asks before it is closed.
        let game = self.studio.game();
        for (name, value) in [
            ("data-unsaved", self.studio.has_unsaved_work().to_string()),
            ("data-frame", self.studio.frame().to_string()),
            ("data-mode", game.mode().to_owned()),
            ("data-hash", format!("{:016x}", game.hash())),
        ] {
            if self.canvas.get_attribute(name).as_ref() != Some(&value) {
                _ = self.canvas.set_attribute(name, &value);
            }
        }
    }
}

pub fn run(registry: Registry) -> ExitCode {
    let canvas =
        web_sys::window().and_then(|window| window.document()?.get_element_by_id("studio"));
    let Some(canvas) = canvas.and_then(|canvas| canvas.dyn_into::<HtmlCanvasElement>().ok()) else {
        return ExitCode::FAILURE;
    };
    wasm_bindgen_futures::spawn_local(async move {
        if let Err(error) = start(registry, canvas.clone()).await {
            _ = canvas.set_attribute("data-error", &error.as_string().unwrap_or_default());
        }
    });
    ExitCode::SUCCESS
}

async fn start(registry: Registry, canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let studio = Studio::new(registry, Launch::default()).map_err(|error| error.to_string())?;
    let page = Page { studio, canvas: canvas.clone() };
    let runner = eframe::WebRunner::new();
    runner
        .start(canvas.clone(), eframe::WebOptions::default(), Box::new(|_| Ok(Box::new(page))))
        .await?;
    canvas.focus()
}
