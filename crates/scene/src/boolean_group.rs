//! Which shapes make up each boolean group, and how a group moves as one object.

use std::collections::{BTreeMap, BTreeSet};

use crate::{Command, Document, Object, ObjectId, Place, Role, SceneError};

/// The shapes of a document's boolean groups, by the group's number.
pub struct BooleanGroups(BTreeMap<u32, Members>);

#[derive(Default)]
struct Members {
    /// The first positive shape leads.
    ids: Vec<ObjectId>,
    has_positive: bool,
}

impl BooleanGroups {
    pub fn of(document: &Document) -> Self {
        let mut groups = BTreeMap::<u32, Members>::new();
        for object in document.objects().iter() {
            let Some(boolean) = object.body.grouped_boolean() else {
                continue;
            };
            let members = groups.entry(boolean.group).or_default();
            let leads = boolean.role == Role::Positive && !members.has_positive;
            members.has_positive |= leads;
            members.ids.insert(if leads { 0 } else { members.ids.len() }, object.id);
        }
        Self(groups)
    }

    /// Every shape of an object's group, its first positive one first. Empty for an object that stands alone.
    pub fn members(&self, object: &Object) -> &[ObjectId] {
        let boolean = object.body.grouped_boolean();
        let members = boolean.and_then(|boolean| self.0.get(&boolean.group));
        members
            .filter(|members| members.has_positive && members.ids.len() > 1)
            .map_or(&[], |members| &members.ids)
    }

    /// The number after the highest in use.
    pub fn unused_number(&self) -> u32 {
        self.0.last_key_value().map_or(1, |(number, _)| number + 1)
    }
}

/// What moves as one: a single object, or a whole boolean group.
#[derive(Clone, Debug, PartialEq)]
pub struct Assembly {
    /// The object, or the group's first positive shape. Its place is the assembly's.
    pub root: ObjectId,
    /// The group's other shapes.
    pub parts: Vec<ObjectId>,
}

impl Assembly {
    pub fn single(object: ObjectId) -> Self {
        Self { root: object, parts: Vec::new() }
    }

    pub fn objects(&self) -> impl Iterator<Item = ObjectId> {
        [self.root].into_iter().chain(self.parts.iter().copied())
    }

    /// The commands that give the root a place, and carry the parts along.
    pub fn placed(&self, document: &Document, place: &Place) -> Result<Vec<Command>, SceneError> {
        let before = document.object(self.root)?.place;
        let mut commands = vec![Command::set_place(self.root, place)];
        for &id in &self.parts {
            commands.push(Command::set_place(id, &document.object(id)?.place.carried(&before, place)));
        }
        Ok(commands)
    }

    /// These objects in their order, where each boolean group that is there in full is one assembly.
    pub fn all(document: &Document, objects: &[ObjectId]) -> Vec<Self> {
        if objects.len() < 2 {
            return objects.iter().copied().map(Assembly::single).collect();
        }
        let given = BTreeSet::from_iter(objects);
        let groups = BooleanGroups::of(document);
        let is_whole =
            |members: &&Members| members.has_positive && members.ids.iter().all(|id| given.contains(id));
        let mut group_of = BTreeMap::new();
        for members in groups.0.values().filter(is_whole) {
            group_of.extend(members.ids.iter().map(|&id| (id, &members.ids)));
        }
        let mut taken = BTreeSet::new();
        let assembly = |id: &ObjectId| match group_of.get(id) {
            Some(ids) => taken.insert(ids[0]).then(|| Assembly { root: ids[0], parts: ids[1..].to_vec() }),
            None => Some(Assembly::single(*id)),
        };
        objects.iter().filter_map(assembly).collect()
    }
}
