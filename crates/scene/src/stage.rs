//! The stages that shape a terrain, and the parameters of each operation.
//!
//! A new operation is a `parameters!` block and a name in `with_operations!`, both here. Its console word, controls,
//! schema and reference page follow from those. What it does to the land goes in the terrain crate's `stages`.

use crate::item::{Item, List, Options};
use crate::parameter::{ANY, BEARING, FRACTION, versions_up_to, within};
use crate::value::MaskRef;

/// Hands the operations that have a console word to another macro. The braces hold what a newly added stage has in
/// place of a default, so that it does something at once.
macro_rules! with_operations {
    ($then:ident! { $($rest:tt)* }) => {
        $then! {
            operations:
                Drainage { amount: 1.0 },
                Bedding { amount: 0.6 },
                Gullies { amount: 0.6 },
                Erosion { thermal: 0.5, hydraulic: 0.5 },
                Terrace {},
                Dunes {},
                Geology {},
                Divides {},
                Ravines {},
                Floodplains {},
                Refine {};
            $($rest)*
        }
    };
}

macro_rules! operation_kinds {
    (operations: $($Operation:ident $fresh:tt),+;) => {
        kinds! {
            /// What a stage does.
            pub enum Operation as "operation" {
                Sculpt(Sculpt),
                $($Operation($Operation) $fresh,)+
            }
        }
    };
}

with_operations!(operation_kinds! {});

/// One operation in a terrain's list. It works on what the stage before it left.
pub type Stage = Item<StageOptions, Operation>;

choice! {
    /// Which of a stage's changes are kept.
    pub enum Blend {
        Normal = "normal",
        /// Only where it raises the land.
        Raise = "raise",
        /// Only where it lowers the land.
        Lower = "lower",
        /// It raises what it would have lowered, and the reverse.
        Invert = "invert",
    }
}

parameters! {
    /// How much of a stage's work is kept, and where.
    pub struct StageOptions as "stage" {
        /// The share of its change to the land that is kept.
        strength: f32 = 1.0, FRACTION;
        /// Keeps all of the change, only what raises the land, only what lowers it, or its opposite.
        blend: Blend = Blend::Normal, ANY;
        /// Where it works. The mask sees the land as the stages before this one leave it.
        mask: MaskRef = None, ANY;
        /// Skips the stage, and keeps its settings.
        bypass: bool = false, ANY;
    }
}

impl Options for StageOptions {
    const LIST: List = List::Stage;
}

parameters! {
    /// Holds brush strokes. Those that lie before drainage grow valleys.
    pub struct Sculpt as "sculpt" {}
}

parameters! {
    /// Rivers, and the branching valleys that they cut.
    pub struct Drainage as "drainage" {
        /// How far the rivers have reshaped the land. What strokes just before this stage raise gets valleys even at 0.
        amount: f32 = 0.0, FRACTION;
        /// Young rivers cut gorges into the land as it was; old ones leave only ridges between them.
        age: f32 = 0.7, FRACTION;
        /// The steepest that a valley side of average rock can stand.
        slope: f32 = 45.0, within(5.0, 80.0).slider(15.0, 65.0).unit("°");
        /// How much the rock varies between crags and soft ground.
        hardness: f32 = 0.5, FRACTION;
        /// How deeply sediment fills the valleys, giving them flat floors.
        floors: f32 = 0.45, FRACTION;
        /// How far ice has ground the main valleys into deep, U-shaped troughs.
        glaciers: f32 = 0.0, FRACTION;
        /// How far soil has rounded the crests.
        rounding: f32 = 0.0, FRACTION;
        /// Version of the drainage.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// Layers of hard and soft rock that weather into cliffs and benches.
    pub struct Bedding as "bedding" {
        /// How strongly the beds step the slopes.
        amount: f32 = 0.0, FRACTION;
        /// Beds in the whole relief; fewer make taller cliffs.
        count: u32 = 8, within(1.0, 64.0).slider(2.0, 24.0);
        /// Tilt of the beds.
        dip: f32 = 2.0, within(0.0, 45.0).slider(0.0, 15.0).unit("°");
        /// Version of the bedding.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// Fine branching gullies down every slope.
    pub struct Gullies as "gullies" {
        /// Depth of the gullies.
        amount: f32 = 0.0, FRACTION;
        /// Spacing of the widest gullies, as a share of the side.
        scale: f32 = 0.03, within(0.004, 0.2).slider(0.01, 0.12).logarithmic();
        /// Low values only sharpen peaks and valleys; high ones cut full gullies.
        weight: f32 = 0.7, FRACTION;
        /// How much of its depth each finer branch keeps.
        branching: f32 = 0.5, within(0.0, 0.8);
        /// Low values keep the fine branches to steep ground.
        detail: f32 = 1.5, within(0.3, 4.0).logarithmic();
        /// How far crests and gully floors are rounded.
        rounding: f32 = 0.1, FRACTION;
        /// The slope below which nothing is carved.
        protect_flats: f32 = 4.0, within(0.0, 45.0).slider(0.0, 30.0).unit("°");
        /// Which end of the hill is carved most: -1 the foot, 1 the top. Mid-slope stays as it is.
        concentration: f32 = 0.0, within(-1.0, 1.0);
        /// Version of the gully filter.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// Simulated weathering.
    pub struct Erosion as "erosion" {
        /// How much loose rock slides off slopes steeper than the talus angle.
        thermal: f32 = 0.0, FRACTION;
        /// The steepest slope on which loose rock rests.
        talus: f32 = 33.0, within(5.0, 70.0).slider(15.0, 50.0).unit("°");
        /// How much rain runs over the land, lifting and dropping sediment.
        hydraulic: f32 = 0.0, FRACTION;
        /// Version of the simulations. The first stops at 513 samples a side.
        algorithm: u32 = 2, versions_up_to(2);
    }
}

parameters! {
    /// Level steps at even altitudes, like fields on a hillside or the benches of a quarry.
    pub struct Terrace as "terrace" {
        /// The height of one step. Treads lie at whole multiples of it, unless 'low=' and 'high=' then stretch the land.
        step: f32 = 80.0, within(0.01, 10_000.0).slider(5.0, 400.0).logarithmic().unit("m");
        /// The share of each step's width that is level.
        tread: f32 = 0.6, within(0.0, 0.95);
        /// How far the edges of the steps wander from the contours.
        wander: f32 = 0.3, FRACTION;
        /// Version of the terraces.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// Sand dunes, with long slopes to windward and slip faces of 34° to leeward.
    pub struct Dunes as "dunes" {
        /// The bearing that the wind blows from.
        wind: f32 = 270.0, BEARING;
        /// The distance from crest to crest.
        spacing: f32 = 600.0, within(0.1, 100_000.0).slider(100.0, 2500.0).logarithmic().unit("m");
        /// The height of a large dune. It is held to a quarter of the spacing, which is as steep as sand can lie.
        height: f32 = 70.0, within(0.0, 2000.0).slider(0.0, 200.0).unit("m");
        /// How far the crests snake.
        sinuosity: f32 = 0.6, FRACTION;
        /// Low values give long ridges, and high ones lone crescents with bare ground between.
        gaps: f32 = 0.3, FRACTION;
        /// The steepest ground that holds sand.
        slope: f32 = 14.0, within(1.0, 34.0).unit("°");
        /// Version of the dunes.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// Soft rock with many small spurs, firmer rock with broad faces, and hard rock ribbed by its beds.
    pub struct Geology as "geology" {
        /// How far the beds of the hard rock stand out as ribs and cliffs.
        ribs: f32 = 0.6, FRACTION;
        /// The bearing along which the beds run. Folds bend them to either side of it.
        strike: f32 = 330.0, BEARING;
        /// Tilt of the beds. They sink towards the right of the strike.
        dip: f32 = 35.0, within(0.0, 90.0).unit("°");
        /// How far soil rounds the rock that is neither soft nor hard.
        rounding: f32 = 0.6, FRACTION;
        /// Version of the geology.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// Breaks long crests with saddles and knobs, and hollows cirques out of their shady sides.
    pub struct Divides as "divides" {
        /// How deep the saddles are between the knobs.
        saddles: f32 = 0.6, FRACTION;
        /// How many of the high valley heads hold a cirque.
        cirques: f32 = 0.5, FRACTION;
        /// The bearing that the shadiest slopes face.
        shade: f32 = 30.0, BEARING;
        /// Version of the divides.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// Ravines of many sizes, cut where the water on each slope gathers.
    pub struct Ravines as "ravines" {
        /// Depth of the ravines.
        amount: f32 = 0.6, FRACTION;
        /// How far soft rock gets many small ravines, and hard rock a few large ones.
        contrast: f32 = 0.8, FRACTION;
        /// Version of the ravines.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// Sinks the rivers between terraces, and spreads fans where side streams reach a valley floor.
    pub struct Floodplains as "floodplains" {
        /// How deep the rivers lie below the old floors.
        depth: f32 = 0.5, FRACTION;
        /// How far the rivers wind.
        meanders: f32 = 0.6, FRACTION;
        /// How large the fans are.
        fans: f32 = 0.6, FRACTION;
        /// Version of the floodplains.
        algorithm: u32 = 1, versions_up_to(1);
    }
}

parameters! {
    /// Invents gullies and crests finer than the samples of imported land. They are believable, and not real.
    pub struct Refine as "refine" {
        /// Depth of the gullies.
        amount: f32 = 0.5, FRACTION;
        /// How far rounded crests and valley bottoms are sharpened. Old, soft hills want little.
        crests: f32 = 0.8, FRACTION;
        /// How much the size and the number of gullies vary from slope to slope.
        variety: f32 = 0.7, FRACTION;
        /// The slope below which nothing changes.
        protect_flats: f32 = 2.0, within(0.0, 45.0).slider(0.0, 15.0).unit("°");
        /// Leaves the shore at altitude 0, and the seabed below it, as they are.
        keep_shore: bool = true, ANY;
        /// Version of the refinement.
        algorithm: u32 = 1, versions_up_to(1);
    }
}
