//! Legs that were routed before, so that an edit to one road does not search for all the others again.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;

use super::search::Stopped;

/// A draft, the full land, and an export.
const MOST_LANDS: usize = 3;

/// A leg's line on the map.
pub(super) type Route = Result<Arc<[Vec2]>, Stopped>;

/// By a hash of all that they depend on beside the land, and with whether the latest build has used each.
type OnOneLand = HashMap<u64, (Route, bool)>;

/// For each land's key, newest last.
#[derive(Default)]
pub(crate) struct Routes(Vec<(u64, OnOneLand)>);

impl Routes {
    pub(super) fn begin(&mut self, land: u64) {
        let known = self.0.iter().position(|(key, _)| *key == land);
        let mut routes = known.map(|known| self.0.remove(known).1).unwrap_or_default();
        routes.values_mut().for_each(|(_, is_used)| *is_used = false);
        self.0.drain(..self.0.len().saturating_sub(MOST_LANDS - 1));
        self.0.push((land, routes));
    }

    pub(super) fn get(&mut self, key: u64, find: impl FnOnce() -> Route) -> Route {
        let (_, routes) = self.0.last_mut().expect("a build has begun");
        let (route, is_used) = routes.entry(key).or_insert_with(|| (find(), true));
        *is_used = true;
        route.clone()
    }

    /// Forgets the routes that this build had no use for.
    pub(super) fn end(&mut self) {
        self.0.last_mut().into_iter().for_each(|(_, routes)| routes.retain(|_, (_, is_used)| *is_used));
    }
}
