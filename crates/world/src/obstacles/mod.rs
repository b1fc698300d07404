//! The user's objects and plants, as what wild plants must keep clear of.
//!
//! A placing kernel asks `is_clear` of each plant that would grow, and leaves it out if it would touch any of them.
//! The test is in three dimensions, so what hangs above the trees or lies buried clears nothing, and it looks only at
//! the plant's own place, so moving an object changes no plant elsewhere.
//!
//! Objects and layers have a tree each, since an object is dragged from frame to frame, and a million plants are too
//! many to sort again meanwhile. Neither is built until plants are placed.

mod solids;
mod stems;
mod tree;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use burysu_gpu::{Gpu, Texture, Wgsl, wgsl};

use self::solids::{Columns, SOLID_NODE, solids};
use self::stems::stems;
use self::tree::tree_over;
use crate::scene::{InstanceBatch, MeshInstance, RenderScene};

/// Whatever needs it declares `solid_tree` and `stem_tree`.
pub(crate) static CLEARANCE: Wgsl = wgsl!("clearance.wgsl", SOLID_NODE);

/// Those of one scene. Clones share their trees.
#[derive(Clone, Default)]
pub struct Obstacles {
    objects: Rc<(Vec<MeshInstance>, OnceCell<Texture>)>,
    layers: Rc<(Vec<InstanceBatch>, OnceCell<Texture>)>,
    columns: Rc<RefCell<Columns>>,
}

impl Obstacles {
    /// It keeps a tree whose part of the scene is the same.
    pub(crate) fn set(&mut self, scene: &RenderScene) {
        if self.objects.0 != scene.instances {
            self.objects = Rc::new((scene.instances.clone(), OnceCell::new()));
        }
        if self.layers.0 != scene.batches {
            self.layers = Rc::new((scene.batches.clone(), OnceCell::new()));
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.objects.0.is_empty() && self.layers.0.is_empty()
    }

    pub(crate) fn solid_tree(&self, gpu: &Gpu) -> &Texture {
        let (instances, tree) = &*self.objects;
        tree.get_or_init(|| tree_over(gpu, solids(instances, &mut self.columns.borrow_mut())))
    }

    pub(crate) fn stem_tree(&self, gpu: &Gpu) -> &Texture {
        let (batches, tree) = &*self.layers;
        tree.get_or_init(|| tree_over(gpu, stems(batches)))
    }
}
