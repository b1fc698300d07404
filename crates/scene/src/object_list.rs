//! A document's objects, with an index by kind, so that finding the sea does not cost more with every rock.

use std::ops::{Deref, DerefMut};

use serde::{Deserialize, Serialize, Serializer};

use crate::{Object, ObjectKind};

/// An object may be changed in place, but keeps its kind and its position.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Vec<Object>")]
pub(crate) struct ObjectList {
    objects: Vec<Object>,
    /// The positions of each kind's objects, in order.
    by_kind: [Vec<u32>; ObjectKind::WORDS.len()],
}

impl ObjectList {
    pub fn push(&mut self, object: Object) {
        self.by_kind[object.kind() as usize].push(self.objects.len() as u32);
        self.objects.push(object);
    }

    pub fn retain(&mut self, keeps: impl FnMut(&Object) -> bool) {
        self.objects.retain(keeps);
        *self = std::mem::take(&mut self.objects).into();
    }

    pub fn of_kind(&self, kind: ObjectKind) -> impl ExactSizeIterator<Item = &Object> + Clone {
        self.by_kind[kind as usize].iter().map(|&position| &self.objects[position as usize])
    }
}

impl From<Vec<Object>> for ObjectList {
    fn from(objects: Vec<Object>) -> Self {
        let mut list = Self::default();
        for (position, object) in (0..).zip(&objects) {
            list.by_kind[object.kind() as usize].push(position);
        }
        Self { objects, ..list }
    }
}

impl Serialize for ObjectList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.objects.serialize(serializer)
    }
}

impl Deref for ObjectList {
    type Target = [Object];

    fn deref(&self) -> &[Object] {
        &self.objects
    }
}

impl DerefMut for ObjectList {
    fn deref_mut(&mut self) -> &mut [Object] {
        &mut self.objects
    }
}
