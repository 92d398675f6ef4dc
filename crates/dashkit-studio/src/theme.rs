//! Colours, and the look of the widgets.

use dashkit::scene::{Material, Path, Solid};
use dashkit::world::Tag;
use dashkit::{AbilityId, Collider, MoverKind, Moveset, Vec3};
use dashkit_solve::Means;
use eframe::egui::{self, Color32, FontFamily, FontId, Stroke, TextStyle, vec2};

const fn hex(rgb: u32) -> Color32 {
    Color32::from_rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
}

pub const PAGE: Color32 = hex(0x0f121a);
pub const PANEL: Color32 = hex(0x141824);
pub const AIR: Color32 = hex(0x1a2031);
pub const GRID: Color32 = hex(0x252d41);
pub const WIDGET: Color32 = hex(0x272f45);
pub const BRIGHT: Color32 = hex(0xf2f5fa);
pub const TEXT: Color32 = hex(0xd3dae8);
pub const QUIET: Color32 = hex(0x8f9ab5);
pub const RED: Color32 = hex(0xff5d6c);
pub const ORANGE: Color32 = hex(0xff9f43);
pub const YELLOW: Color32 = hex(0xffe066);
pub const GREEN: Color32 = hex(0x5ee08f);
pub const TEAL: Color32 = hex(0x2ee6d0);
pub const BLUE: Color32 = hex(0x5cb8ff);
pub const VIOLET: Color32 = hex(0xb693ff);
pub const PINK: Color32 = hex(0xff7ad0);
pub const GROUND: Color32 = hex(0x7f8fb8);
pub const HORIZON: Color32 = hex(0x2c3654);

/// The colour of the trail while an ability, or none, is active.
pub fn ability(moveset: &Moveset, ability: Option<AbilityId>) -> Color32 {
    const SERIES: [Color32; 6] = [PINK, YELLOW, TEAL, VIOLET, hex(0xbdf05a), RED];
    match ability {
        None => BLUE,
        Some(id) if moveset.name_of(id) == "dash" => ORANGE,
        Some(id) => SERIES[usize::from(id.0) % SERIES.len()],
    }
}

const SURFACES: [(&str, u32); 8] = [
    ("grass", 0x74b08a),
    ("hedge", 0x4f9468),
    ("stone", 0x9aa3b8),
    ("metal", 0x7fb4d4),
    ("wood", 0xc9a071),
    ("dirt", 0xa8866a),
    ("sand", 0xd9c490),
    ("ice", 0xb5e3f2),
];

pub fn collider(collider: &Collider) -> Color32 {
    match (collider.tag, collider.one_way) {
        (Tag::DEADLY, _) => RED,
        (_, true) => hex(0xc9a877),
        (Tag::GROUND, _) => GROUND,
        (tag @ Tag(hash), _) => match SURFACES.iter().find(|(name, _)| Tag::new(name) == tag) {
            Some((_, colour)) => hex(*colour),
            None => GROUND.lerp_to_gamma([GREEN, TEAL, YELLOW, PINK][hash as usize % 4], 0.4),
        },
    }
}

pub fn solid(solid: &Solid) -> Color32 {
    match solid.material {
        Material::Breakable => hex(0xd98f62),
        Material::Dream => VIOLET,
        Material::Plain if solid.collider.tag == Tag::DEADLY => RED,
        Material::Plain if solid.path != Path::Still || solid.spin != Vec3::ZERO => hex(0x58c2b8),
        Material::Plain => hex(0x9fb87a),
    }
}

/// What a moveset's lengths are in.
pub fn length_unit(moveset: &Moveset) -> &'static str {
    if moveset.mover() == MoverKind::Pixel { "px" } else { "m" }
}

/// A key or an ability's name, as words.
pub fn words(name: &str) -> String {
    name.replace('_', " ")
}

pub fn install(ctx: &egui::Context) {
    // Only the monospace font has arrows and triangles.
    let mut fonts = egui::FontDefinitions::default();
    let monospace = fonts.families[&FontFamily::Monospace].clone();
    fonts.families.entry(FontFamily::Proportional).or_default().extend(monospace);
    ctx.set_fonts(fonts);
    ctx.set_theme(egui::Theme::Dark);
    ctx.global_style_mut(|style| {
        for (kind, size) in
            [(TextStyle::Body, 14.0), (TextStyle::Button, 14.0), (TextStyle::Small, 12.0)]
        {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.interact_size.y = 22.0;
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.25;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill) = (PANEL, AIR);
        (visuals.extreme_bg_color, visuals.faint_bg_color) = (PAGE, AIR);
        visuals.window_stroke = Stroke::new(1.0, HORIZON);
        visuals.weak_text_color = Some(QUIET);
        visuals.selection.bg_fill = hex(0x2d5f94);
        visuals.selection.stroke.color = BRIGHT;
        visuals.slider_trailing_fill = true;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = GRID;
        widgets.noninteractive.fg_stroke.color = TEXT;
        for (widget, fill, text) in [
            (&mut widgets.inactive, WIDGET, TEXT),
            (&mut widgets.hovered, hex(0x364160), BRIGHT),
            (&mut widgets.active, hex(0x43517a), BRIGHT),
            (&mut widgets.open, hex(0x364160), BRIGHT),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
            widget.corner_radius = 4.into();
        }
    });
}

/// The reach map's colour, from 0 for the start to 1 for the last place reached.
pub fn soonness(share: f32) -> Color32 {
    if share < 0.5 {
        YELLOW.lerp_to_gamma(TEAL, share * 2.0)
    } else {
        TEAL.lerp_to_gamma(VIOLET, share * 2.0 - 1.0)
    }
}

/// The reach map's colour for what a place took to get to.
pub fn means(moveset: &Moveset, means: &Means) -> Color32 {
    match means {
        Means::Plain => BLUE,
        Means::AnyOf(abilities) if abilities.len() > 1 => GREEN,
        Means::AnyOf(abilities) => ability(moveset, abilities.first().copied()),
        Means::Several => BRIGHT,
    }
}
