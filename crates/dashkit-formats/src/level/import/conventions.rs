//! What names and properties commonly mean.

use dashkit::Vec3;

use crate::level::role::{Kind, Role};

/// How strongly a clue speaks for a thing. The first is the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    /// It does something other than block, such as kill.
    Special,
    /// A character could enter it in its own game, by a move that we lack.
    Enterable,
    /// A property says whether it collides.
    Stated,
    /// It is only for show.
    Scenery,
    /// It has collision shapes.
    Shaped,
    /// Its name suggests ground.
    Named,
}

const ENTERABLE: &[&str] = &["ladder", "water", "rope", "vine"];
const SCENERY: &[&str] = &[
    "background",
    "backdrop",
    "bg",
    "deco",
    "decor",
    "decoration",
    "decal",
    "scenery",
    "parallax",
    "shadow",
    "shading",
    "sky",
    "skybox",
];
const SOLID: &[&str] = &[
    "solid",
    "collision",
    "collider",
    "collide",
    "collidable",
    "wall",
    "ground",
    "floor",
    "terrain",
    "block",
    "blocked",
    "blocker",
    "obstacle",
    "platform",
];

/// Words that mean one thing wherever they stand in a name.
const CERTAIN: &[(Kind, &[&str])] = &[
    (Kind::Ignore, &["nocol", "nocollide", "nocollision", "noclip", "noimp", "nonsolid"]),
    (
        Kind::OneWay,
        &["oneway", "jumpthru", "jumpthrough", "passthrough", "dropthrough", "semisolid"],
    ),
    (Kind::Deadly, &["deadly", "hazard", "lethal", "killzone", "deathzone", "killplane"]),
    (Kind::Breakable, &["breakable", "destructible"]),
    (Kind::DreamBlock, &["dreamblock"]),
];

/// Words that may also be part of a model's name, as in `LavaRock`.
const LIKELY: &[(Kind, &[&str])] = &[
    (Kind::Deadly, &["spike", "lava", "acid", "kill", "death", "damage", "hurt", "danger"]),
    (Kind::Spring, &["spring", "trampoline", "jumppad", "bouncer"]),
    (Kind::Refill, &["refill"]),
];

/// Words that must make up the whole name: `EnemySpawn` is not a spawn.
const WHOLE: &[(Kind, &[&str])] = &[
    (
        Kind::Spawn,
        &["spawn", "player", "hero", "start", "spawnpoint", "playerstart", "playerspawn"],
    ),
    (Kind::Goal, &["goal", "exit", "finish", "end", "finishline", "levelend", "levelexit"]),
    (Kind::Target, &["bash", "bashtarget", "bashable"]),
    (Kind::Trigger, &["trigger"]),
];

/// Words that add nothing to a name.
const FILLER: &[&str] = &[
    "point", "position", "pos", "location", "marker", "info", "level", "zone", "area", "volume",
    "line", "flag", "door", "layer", "object", "mesh", "plane", "box", "pool", "pit", "material",
    "mat", "target", "up", "down", "left", "right",
];

/// The words of a name, in lower case, split at capitals too. Numbers are dropped.
fn words(name: &str) -> Vec<String> {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for letter in name.chars().take(200) {
        if letter.is_alphabetic() {
            if !previous.is_alphabetic() || (previous.is_lowercase() && letter.is_uppercase()) {
                words.push(String::new());
            }
            if let Some(word) = words.last_mut() {
                word.extend(letter.to_lowercase());
            }
        }
        previous = letter;
    }
    words
}

fn is_in(word: &str, list: &[&str]) -> bool {
    list.contains(&word) || word.strip_suffix('s').is_some_and(|singular| list.contains(&singular))
}

/// What a name means. A `mesh` is ground unless its name is plain about being something else.
pub fn of_name(name: &str, mesh: bool) -> Option<(Weight, Role)> {
    let words = words(name);
    let pairs: Vec<String> = words.windows(2).map(<[String]>::concat).collect();
    let core: Vec<&String> = words.iter().filter(|word| !is_in(word, FILLER)).collect();
    let has = |list: &[&str]| words.iter().chain(&pairs).any(|word| is_in(word, list));
    let is = |list: &[&str]| {
        let joined: String = core.iter().map(|word| word.as_str()).collect();
        !core.is_empty() && (core.iter().all(|word| is_in(word, list)) || is_in(&joined, list))
    };
    let suggests = |list: &[&str]| if mesh { is(list) } else { has(list) };
    // A model called `Start` or `End` is the floor there.
    let marks = |list: &[&str]| is(list) && !(mesh && is(&["start", "end"]));
    let find = |table: &[(Kind, &[&str])], fits: &dyn Fn(&[&str]) -> bool| {
        table.iter().find(|(_, list)| fits(list)).map(|(kind, _)| *kind)
    };
    let special = find(CERTAIN, &has).or(find(LIKELY, &suggests)).or(find(WHOLE, &marks));
    Some(match (special, words.iter().find_map(|word| direction(word))) {
        (Some(Kind::Deadly), Some(facing)) if has(&["spike"]) => {
            (Weight::Special, Role::facing(Kind::Spikes, facing))
        }
        (Some(Kind::Spring), Some(facing)) => (Weight::Special, Role::facing(Kind::Spring, facing)),
        (Some(kind), _) => (Weight::Special, kind.into()),
        _ if suggests(ENTERABLE) => (Weight::Enterable, Kind::Ignore.into()),
        _ if suggests(SCENERY) => (Weight::Scenery, Kind::Ignore.into()),
        _ if has(SOLID) && !mesh => (Weight::Named, Kind::Solid.into()),
        _ => return None,
    })
}

/// Whether a name that was taken for something else could as well be a place's: `Lava Walls`.
pub fn is_mixed(name: &str) -> bool {
    let words = words(name);
    let has = |list: &[&str]| words.iter().any(|word| is_in(word, list));
    has(SOLID) && has(&["lava", "acid", "spring", "death", "danger", "sky", "shadow"])
}

pub fn direction(word: &str) -> Option<Vec3> {
    let names = [("up", Vec3::Y), ("down", Vec3::NEG_Y), ("left", Vec3::NEG_X), ("right", Vec3::X)];
    names.iter().find(|(name, _)| word.trim().eq_ignore_ascii_case(name)).map(|(_, way)| *way)
}

/// What a custom property means. Its value is written as text.
pub fn of_property(key: &str, value: &str) -> Option<(Weight, Role)> {
    let stated = |kind: Kind| Some((Weight::Stated, kind.into()));
    let plain_key = words(key).concat();
    let plain_key =
        plain_key.strip_prefix("is").or(plain_key.strip_prefix("has")).unwrap_or(&plain_key);
    let value = value.trim();
    let lower = value.to_lowercase();
    let truth = match lower.as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        number => number.parse::<f32>().ok().map(|number| number != 0.0),
    };
    let collides = is_in(plain_key, &["solid", "collide", "collision", "collider", "collidable"]);
    match (plain_key, truth) {
        ("bodytype", _) if matches!(&*lower, "static" | "dynamic" | "kinematic") => {
            stated(Kind::Solid)
        }
        ("sensor", Some(true)) => Some((Weight::Enterable, Kind::Ignore.into())),
        (_, Some(false)) if collides => stated(Kind::Ignore),
        (_, Some(true)) if is_in(plain_key, SOLID) => stated(Kind::Solid),
        (_, Some(true)) if lower == "true" || plain_key == "damage" || lower == "1" => {
            of_name(plain_key, true).filter(|(weight, _)| *weight < Weight::Stated)
        }
        (_, None) if collides && lower == "none" => stated(Kind::Ignore),
        (_, None)
            if collides || matches!(plain_key, "type" | "kind" | "class" | "role" | "tag") =>
        {
            of_name(value, false)
        }
        _ => None,
    }
}
