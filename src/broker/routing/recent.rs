//! Routes that were found lately, since traffic repeats itself.

use std::rc::Rc;

use super::Route;
use crate::broker::{Content, Name};

const MOST: usize = 16;

/// It must be emptied whenever an exchange, a binding or a queue comes or goes.
#[derive(Clone, Debug, Default)]
pub struct RecentRoutes {
    /// Producers send the very same content again and again.
    last: Option<(Rc<Content>, Rc<Route>)>,
    /// By exchange and routing key, where nothing else decides.
    by_address: Vec<(Name, Name, Rc<Route>)>,
}

impl RecentRoutes {
    pub fn get_or(&mut self, content: &Rc<Content>, find: impl FnOnce() -> Route) -> Rc<Route> {
        if let Some((_, route)) = self.last.as_ref().filter(|(last, _)| Rc::ptr_eq(last, content)) {
            return route.clone();
        }
        let has_one_key = content.keys().nth(1).is_none();
        let known = self.by_address.iter().find(|(to, key, _)| *to == content.exchange && *key == content.routing_key);
        let route = known.filter(|_| has_one_key).map(|(.., route)| route.clone()).unwrap_or_else(|| {
            let route = Rc::new(find());
            if has_one_key && !route.depends_on_headers && self.by_address.len() < MOST {
                self.by_address.push((content.exchange.clone(), content.routing_key.clone(), route.clone()));
            }
            route
        });
        // Content that nothing else holds will not come again.
        if content.history.is_none() && Rc::strong_count(content) > 1 {
            self.last = Some((content.clone(), route.clone()));
        }
        route
    }
}
