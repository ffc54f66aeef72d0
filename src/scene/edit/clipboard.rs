//! Part of a design as a scenario of its own, and back.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

pub fn declared(scenario: &Scenario) -> BTreeSet<NodeId> {
    let mut ids = BTreeSet::new();
    ids.extend(scenario.producers.iter().map(|part| NodeId::new(NodeKind::Producer, &part.name)));
    ids.extend(scenario.exchanges.iter().map(|part| NodeId::new(NodeKind::Exchange, &part.name)));
    ids.extend(scenario.queues.iter().map(|part| NodeId::new(NodeKind::Queue, &part.name)));
    ids.extend(scenario.consumers.iter().map(|part| NodeId::new(NodeKind::Consumer, &part.name)));
    ids.extend(scenario.services.iter().map(|part| NodeId::new(NodeKind::Service, &part.name)));
    ids
}

/// The chosen nodes and the edges between them.
pub fn copy(scenario: &Scenario, chosen: &BTreeSet<NodeId>) -> Scenario {
    let Scenario { nodes, exchanges, queues, bindings, producers, consumers, services, positions, .. } =
        scenario.clone();
    let mut part = Scenario {
        nodes,
        exchanges,
        queues,
        bindings,
        producers,
        consumers,
        services,
        positions,
        ..Default::default()
    };
    remove_nodes(&mut part, &declared(scenario).difference(chosen).cloned().collect());
    part.positions.retain(|id, _| NodeId::parse(id).is_some_and(|id| chosen.contains(&id)));
    part
}

/// Adds the nodes of `part`, moved by `offset` and renamed where a name is taken, and returns them.
pub fn paste(scenario: &mut Scenario, mut part: Scenario, offset: Point) -> BTreeSet<NodeId> {
    let (present, arriving) = (declared(scenario), declared(&part));
    let mut taken: BTreeSet<NodeId> = present.union(&arriving).cloned().collect();
    let mut names = BTreeMap::new();
    for id in arriving.intersection(&present) {
        let name = free_name(&id.name, &|name| taken.contains(&NodeId::new(id.kind, name)));
        taken.insert(NodeId::new(id.kind, &name));
        names.insert(id.clone(), name);
    }
    references::each(&mut part, &mut |kind, name| {
        if let Some(new) = names.get(&NodeId::new(kind, name)) {
            name.clone_from(new);
        }
    });
    let pasted = declared(&part);
    for (id, at) in part.positions {
        scenario.positions.entry(id).or_insert((Point::from(at) + offset).into());
    }
    part.policies.retain(|policy| scenario.policies.iter().all(|known| known.name != policy.name));
    scenario.nodes = scenario.nodes.max(part.nodes);
    scenario.exchanges.extend(part.exchanges);
    scenario.queues.extend(part.queues);
    scenario.bindings.extend(part.bindings);
    scenario.policies.extend(part.policies);
    scenario.producers.extend(part.producers);
    scenario.consumers.extend(part.consumers);
    scenario.services.extend(part.services);
    pasted
}
