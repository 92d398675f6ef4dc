//! The best route of each family that is nearly as fast as the best of all.
//!
//! The way to a faster route often leads through one that is no faster yet, but lands elsewhere.

use std::sync::Arc;

use super::guide::Reference;

/// How many frames slower than the best a route may be.
pub(super) const LENIENCE: u32 = 2;
const MOST_ROUTES: usize = 12;

struct Member {
    route: Arc<Reference>,
    /// Searches from it since it last got faster.
    tries: u32,
}

#[derive(Default)]
pub(super) struct Pool(Vec<Member>);

impl Pool {
    pub fn offer(&mut self, route: &Arc<Reference>) {
        match self.0.iter_mut().find(|member| member.route.family == route.family) {
            Some(member) if route.clock() > member.route.clock() => {}
            Some(member) if route.clock() == member.route.clock() => member.route = route.clone(),
            Some(member) => *member = Member { route: route.clone(), tries: 0 },
            None => self.0.push(Member { route: route.clone(), tries: 0 }),
        }
        self.0.sort_by_key(|member| member.route.clock());
        let best = self.0[0].route.clock();
        self.0.retain(|member| member.route.clock() <= best + LENIENCE);
        self.0.truncate(MOST_ROUTES);
    }

    /// The route that is most due a search. A slower one gets fewer.
    pub fn pick(&mut self) -> Option<Arc<Reference>> {
        let best = self.0.first()?.route.clock();
        let wear = |member: &&mut Member| member.tries * (1 + (member.route.clock() - best) * 3);
        let member = self.0.iter_mut().min_by_key(wear)?;
        member.tries += 1;
        Some(member.route.clone())
    }
}
