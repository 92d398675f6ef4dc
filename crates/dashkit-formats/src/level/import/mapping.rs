//! Decides what an imported thing is, from the user's mapping and then from conventions.

use std::collections::BTreeSet;

use dashkit::error::suggest;
use dashkit::{Error, Vec3};
use wildmatch::WildMatch;

use super::conventions::{self, Weight};
use crate::level::plan::{Plan, Source};
use crate::level::report::some_of;
use crate::level::role::{Kind, Role};

/// One line of a `[mapping]`.
pub struct Rule {
    pattern: String,
    /// `None` fits every mesh, even one with no name.
    matcher: Option<WildMatch>,
    role: Role,
    source: Source,
}

impl Rule {
    pub fn new(pattern: &str, role: Role, source: Source) -> Self {
        let matcher = Some(WildMatch::new(&plain(pattern)));
        Self { pattern: pattern.trim().into(), matcher, role, source }
    }

    pub(super) fn for_every_mesh(role: Role, source: Source) -> Self {
        Self { pattern: "*".into(), matcher: None, role, source }
    }
}

/// A name without its letter case, or the spaces around it and around any `=`.
fn plain(name: &str) -> String {
    name.split('=').map(str::trim).collect::<Vec<_>>().join("=").to_lowercase()
}

/// A reason to give a thing a role.
#[derive(Clone, Debug)]
pub struct Clue {
    pub role: Role,
    /// The name or property that gives it.
    pub by: String,
    weight: Weight,
}

/// What the labels of one object, tile, layer or group say.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// Its first name.
    pub name: Option<String>,
    mapped: Option<Clue>,
    usual: Option<Clue>,
    facing: Option<Vec3>,
}

impl Reading {
    /// Adds a clue that the format itself gives.
    pub fn hint(&mut self, weight: Weight, kind: Kind, by: &str) {
        self.weigh(Clue { role: kind.into(), by: by.into(), weight });
    }

    /// Adds what [`Mapping::read_id`] made of another name for it, which is the more particular.
    pub fn add_alias(&mut self, alias: Self) {
        self.name = self.name.take().or_else(|| alias.name.clone());
        self.add_mapping(alias);
    }

    /// [`Reading::add_alias`] for a name that the report should not show.
    pub fn add_mapping(&mut self, alias: Self) {
        self.mapped = alias.mapped.or(self.mapped.take());
    }

    fn weigh(&mut self, clue: Clue) {
        if self.usual.as_ref().is_none_or(|usual| clue.weight < usual.weight) {
            self.usual = Some(clue);
        }
    }

    /// Whether nothing is known of it.
    pub fn is_blank(&self) -> bool {
        self.mapped.is_none() && self.usual.is_none()
    }

    pub fn mapped(&self) -> Option<&Clue> {
        self.mapped.as_ref()
    }

    /// Whether its own labels say that it is only for show.
    pub fn is_scenery(&self) -> bool {
        self.mapped.is_none() && self.usual.as_ref().is_some_and(|c| c.weight == Weight::Scenery)
    }
}

/// What a thing is. `chain` runs from the thing itself out to the groups that hold it.
///
/// The nearest mapping wins, and otherwise the nearest convention. Either gives way, if it only
/// says "solid", to a convention that says more: a ladder on a layer of walls is still a ladder.
pub fn decide(chain: &[&Reading]) -> Option<Clue> {
    let usual = || chain.iter().filter_map(|reading| reading.usual.as_ref());
    let says_more = |clue: &&Clue| clue.weight <= Weight::Enterable;
    let nearest = |catch_all: bool| {
        let fits = |clue: &Clue| (clue.by == "*") == catch_all;
        chain.iter().position(|reading| reading.mapped.as_ref().is_some_and(fits))
    };
    if let Some(at) = nearest(false).or_else(|| nearest(true)) {
        let mapped = chain[at].mapped.as_ref()?;
        let nearer =
            chain[..at].iter().filter_map(|reading| reading.usual.as_ref()).find(says_more);
        return Some(nearer.filter(|_| mapped.role.kind == Kind::Solid).unwrap_or(mapped).clone());
    }
    let first = usual().next()?;
    // What is named solid is so, whatever the groups around it are called.
    let is_open = first.role.kind == Kind::Solid && first.weight != Weight::Named;
    let further = usual().find(says_more).filter(|clue| is_open && clue.role.kind != Kind::Spawn);
    let mut clue = further.unwrap_or(first).clone();
    if let Some(facing) = chain.iter().find_map(|reading| reading.facing) {
        let is_spikes = clue.role.kind == Kind::Deadly && clue.by.to_lowercase().contains("spike");
        clue.role.kind = if is_spikes { Kind::Spikes } else { clue.role.kind };
        if matches!(clue.role.kind, Kind::Spikes | Kind::Spring) {
            clue.role.facing = facing;
        }
    }
    Some(clue)
}

pub struct Mapping<'a> {
    rules: &'a [Rule],
    spatial: bool,
    used: Vec<bool>,
    /// Names met, for the remedy to a rule that fits nothing.
    seen: BTreeSet<String>,
    /// Whether a thing with no clue is ground. In 3D it always is.
    assumes_ground: bool,
    assumed: BTreeSet<String>,
    omitted: BTreeSet<String>,
    /// Names that could also be those of plain ground.
    mixed: BTreeSet<String>,
    held_still: bool,
}

impl<'a> Mapping<'a> {
    pub fn new(rules: &'a [Rule], spatial: bool) -> Self {
        Self {
            rules,
            spatial,
            used: vec![false; rules.len()],
            seen: BTreeSet::new(),
            assumes_ground: spatial,
            assumed: BTreeSet::new(),
            omitted: BTreeSet::new(),
            mixed: BTreeSet::new(),
            held_still: false,
        }
    }

    /// Reads the labels of anything but a mesh. The most particular name comes first.
    pub fn read(&mut self, names: &[&str], properties: &[(String, String)]) -> Reading {
        self.read_as(names, properties, false)
    }

    /// Reads a material's labels, which tell of a surface and so never mark a spawn or a goal.
    pub fn read_material(&mut self, name: &str, properties: &[(String, String)]) -> Reading {
        let mut reading = self.read_mesh(&[name], properties);
        reading.usual.take_if(|clue| matches!(clue.role.kind, Kind::Spawn | Kind::Goal));
        reading
    }

    /// Reads the labels of a mesh.
    pub fn read_mesh(&mut self, names: &[&str], properties: &[(String, String)]) -> Reading {
        self.read_as(names, properties, true)
    }

    /// Reads a name that only a mapping can give a meaning to.
    pub fn read_id(&mut self, id: &str) -> Reading {
        let mapped = self.find_rule(vec![id.into()], false);
        Reading { name: Some(id.into()), mapped, ..Reading::default() }
    }

    fn read_as(&mut self, names: &[&str], properties: &[(String, String)], mesh: bool) -> Reading {
        let names = names.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
        let mut reading =
            Reading { name: names.clone().next().map(Into::into), ..Reading::default() };
        let mut labels: Vec<String> = Vec::new();
        for name in names {
            if let Some((weight, role)) = conventions::of_name(name, mesh) {
                reading.weigh(Clue { role, by: name.into(), weight });
            }
            labels.push(name.into());
        }
        for (key, value) in properties {
            let label = format!("{}={}", key.trim(), value.trim());
            if let Some((weight, role)) = conventions::of_property(key, value) {
                reading.weigh(Clue { role, by: label.clone(), weight });
            }
            if matches!(&*plain(key), "facing" | "direction") {
                reading.facing = conventions::direction(value);
            }
            labels.push(label);
        }
        reading.mapped = self.find_rule(labels, mesh);
        reading
    }

    /// The rule that fits: one with no wildcard before one with, and then the longest.
    fn find_rule(&mut self, labels: Vec<String>, mesh: bool) -> Option<Clue> {
        if self.rules.is_empty() {
            return None;
        }
        let plain_labels: Vec<String> = labels.iter().map(|label| plain(label)).collect();
        let mut best: Option<(&Rule, (bool, usize))> = None;
        for (rule, used) in self.rules.iter().zip(&mut self.used) {
            let fits =
                |matcher: &WildMatch| plain_labels.iter().any(|label| matcher.matches(label));
            if rule.matcher.as_ref().map_or(mesh, fits) {
                *used = true;
                let rank = (!rule.pattern.contains(['*', '?']), rule.pattern.len());
                best = best.filter(|(_, best)| *best >= rank).or(Some((rule, rank)));
            }
        }
        self.seen.extend(labels.into_iter().take(1000_usize.saturating_sub(self.seen.len())));
        let (rule, _) = best?;
        Some(Clue { role: rule.role.clone(), by: rule.pattern.clone(), weight: Weight::Stated })
    }

    /// Builds a 2D level. If nothing in it is known to be ground, builds it again with all that
    /// could be ground as ground.
    pub fn with_ground(
        &mut self,
        build: impl Fn(&mut Self) -> Result<Plan, Error>,
    ) -> Result<Plan, Error> {
        let plan = build(self)?;
        if plan.has_ground() {
            return Ok(plan);
        }
        drop(plan);
        (self.assumes_ground, self.omitted) = (true, BTreeSet::new());
        build(self)
    }

    /// Puts `things` in the report, and returns their role unless they play no part.
    pub fn settle(&mut self, plan: &mut Plan, things: Things, clue: Option<Clue>) -> Option<Role> {
        let Things { noun, name, count, could_be_ground, matters } = things;
        let what = |by: &str| match name {
            Some(name) if name != by => format!("{noun} `{name}`, by `{by}`"),
            _ => format!("{noun} `{by}`"),
        };
        let label = name.unwrap_or(noun);
        let Some(Clue { role, by, weight }) = clue else {
            let what = name.map_or(format!("unnamed {noun}"), what);
            if self.assumes_ground && could_be_ground {
                self.assumed.extend((!self.spatial && count > 0).then(|| label.into()));
                plan.notes.understood(if self.spatial { noun } else { &what }, "solid", count);
                return Some(Kind::Solid.into());
            }
            self.omitted.extend((matters && count > 0).then(|| label.into()));
            plan.notes.passed_over(&what, "nothing says what it is", count);
            return None;
        };
        if weight != Weight::Stated && role.kind != Kind::Solid && conventions::is_mixed(&by) {
            self.mixed.insert(by.clone());
        }
        if role.kind == Kind::Ignore {
            let reason = match weight {
                Weight::Enterable => "not solid, and not modelled",
                Weight::Scenery => "scenery",
                _ => "marked to be left out",
            };
            let is_missed =
                weight == Weight::Enterable || (self.spatial && weight == Weight::Scenery);
            self.omitted.extend((is_missed && count > 0).then(|| by.clone()));
            plan.notes.passed_over(&what(&by), reason, count);
            return None;
        }
        let moves = matches!(&*plain(&by), "bodytype=dynamic" | "bodytype=kinematic");
        self.held_still |=
            moves && weight == Weight::Stated && self.rules.iter().all(|r| r.pattern != by);
        plan.notes.understood(&what(&by), role.kind.name(), count);
        Some(role)
    }

    /// Warns of what was assumed or left out, and refuses a rule that fits nothing.
    pub fn conclude(self, mut plan: Plan) -> Result<Plan, Error> {
        let mut unused = self.rules.iter().zip(&self.used).filter(|(_, used)| !**used);
        if let Some((rule, _)) = unused.find(|(rule, _)| rule.matcher.is_some()) {
            let remedy = match suggest(&rule.pattern, self.seen.iter().map(String::as_str)) {
                near if near.ends_with('?') => near,
                _ => format!("the file has {}", some_of(&self.seen)),
            };
            let problem = format!("nothing in the imported file is called `{}`", rule.pattern);
            return Err(rule.source.blame(Error::new(problem, remedy)));
        }
        let advice = |names: &BTreeSet<String>, kind: &str| {
            let name = names.first().map_or("", String::as_str);
            format!(
                "to say what each is, import the file with a [mapping], as in `{name:?} = {kind:?}`"
            )
        };
        if !self.assumed.is_empty() {
            let (names, advice) = (some_of(&self.assumed), advice(&self.assumed, "solid"));
            plan.notes.warn(format!(
                "took {names} for solid ground, as nothing says otherwise; {advice}"
            ));
        }
        if !self.omitted.is_empty() {
            let (names, advice) = (some_of(&self.omitted), advice(&self.omitted, "ignore"));
            plan.notes.warn(format!("passed over {names}; {advice}"));
        }
        if !self.mixed.is_empty() {
            let (names, advice) = (some_of(&self.mixed), advice(&self.mixed, "solid"));
            plan.notes
                .warn(format!("did not take {names} for plain ground, by their names; {advice}"));
        }
        if self.held_still {
            plan.notes.warn("dynamic and kinematic bodies are solids that stay still".into());
        }
        Ok(plan)
    }

    /// Notes that a thing is solid only because its layer is, where that may be wrong.
    pub fn doubt(&mut self, name: &str) {
        self.assumed.insert(name.into());
    }
}

/// Like things, as the report lists them.
#[derive(Clone, Copy)]
pub struct Things<'a> {
    /// What they are to the editor, in the plural.
    pub noun: &'a str,
    pub name: Option<&'a str>,
    pub count: u64,
    /// Whether to take them for ground if nothing else is.
    pub could_be_ground: bool,
    /// Whether passing them over deserves a warning.
    pub matters: bool,
}

impl<'a> Things<'a> {
    /// Things that make up a level's form: cells, plain shapes and meshes.
    pub fn geometry(noun: &'a str, name: Option<&'a str>, count: u64) -> Self {
        Self { noun, name, count, could_be_ground: true, matters: true }
    }

    /// One thing that is never ground unless something says so.
    pub fn item(noun: &'a str, name: Option<&'a str>, matters: bool) -> Self {
        Self { noun, name, count: 1, could_be_ground: false, matters }
    }
}
