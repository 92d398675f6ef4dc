//! The built-in courses.

/// A level of our own design that needs one preset's abilities, with a script that finishes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Course {
    /// What it is called wherever a level is asked for.
    pub name: &'static str,
    /// The preset that it is made for.
    pub preset: &'static str,
    /// The text of its level file.
    pub level: &'static str,
    /// The text of a script that reaches its goal.
    pub script: &'static str,
}

macro_rules! courses {
    ($($name:literal),*) => {
        &[$(Course {
            name: $name,
            preset: $name,
            level: include_str!(concat!("../../courses/", $name, ".toml")),
            script: include_str!(concat!("../../courses/", $name, ".tas")),
        }),*]
    };
}

/// Every built-in course.
pub const COURSES: &[Course] =
    courses!["precision", "superdash", "acrobat", "brawler", "charger", "parkour"];

impl Course {
    /// The course of this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        COURSES.iter().find(|course| course.name.eq_ignore_ascii_case(name))
    }
}
