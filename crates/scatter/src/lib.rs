//! Places points on surfaces under an explicit contract, and audits the result.
//!
//! Standing on the ground and keeping clear of the neighbours are separate promises. A [`Contract`] states
//! them, [`scatter`] keeps them, and [`audit`] checks any layout against them with searches of its own.
//! Lengths are metres, +Y is up, and "in plan" means seen from above.
//!
//! ```
//! use burysu_scatter::{Contract, Method, Surface, audit, scatter};
//!
//! let heights = [0.0, 1.0, 0.0, 2.0, 3.0, 1.0, 0.0, 1.0, 0.5];
//! let ground = Surface::from_heightfield(3, 3, [10.0, 10.0], &heights)?;
//! let contract = Contract { count: 200, spacing: 0.5, ..Contract::default() };
//!
//! let layout = scatter(&ground, &contract, Method::Reject, 7)?;
//! assert_eq!(layout.shortfall, None);
//!
//! let report = audit(&ground, &layout.points, &contract)?;
//! assert!(report.passed());
//! assert!(report.neighbours.unwrap().minimum >= 0.5);
//! # Ok::<(), burysu_scatter::Error>(())
//! ```

mod audit;
mod contract;
mod eligibility;
mod error;
mod nearest;
mod parallel;
mod picture;
mod place;
mod point;
mod surface;
mod triangle;

pub use audit::{Audit, Fault, Histogram, Neighbours, audit, audit_displaced};
pub use contract::{Align, Contract, Density, SlopeLimit, Space};
pub use error::{Error, MAX_POINTS};
pub use picture::{Picture, picture};
pub use place::{Layout, Method, Pattern, Shortfall, reseat, scatter, scatter_stable};
pub use point::{Point, transform};
pub use surface::{MeshPart, Surface};
