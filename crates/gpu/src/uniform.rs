//! Uniform structs, declared once for both Rust and WGSL, and the keys that they make for stages.

#![allow(non_camel_case_types, reason = "the declarations use WGSL's names for its types")]

pub(crate) type vec2f = [f32; 2];
pub(crate) type vec3f = [f32; 3];
pub(crate) type vec4f = [f32; 4];

/// Declares a struct that is bound as a uniform, and a `Wgsl` that holds its twin.
macro_rules! uniform {
    ($(#[$about:meta])* struct $name:ident in $wgsl:ident { $($fields:tt)* }) => {
        burysu_terrain::twin_struct! { $(#[$about])* pub(crate) struct $name { $($fields)* } }

        pub(crate) static $wgsl: $crate::Wgsl = $crate::Wgsl::declaring($name::WGSL);
    };
}

pub(crate) trait Uniform: bytemuck::Pod {
    fn bound(&self) -> crate::Binding<'_> {
        crate::Binding::Uniform(bytemuck::bytes_of(self))
    }
}

impl<T: bytemuck::Pod> Uniform for T {}

/// The inputs that a stage last ran with.
pub(crate) struct Key<T>(Option<T>);

impl<T> Default for Key<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: PartialEq> Key<T> {
    /// Takes the new inputs, and says whether the stage must run again.
    pub fn changes_to(&mut self, inputs: T) -> bool {
        let is_new = self.0.as_ref() != Some(&inputs);
        self.0 = Some(inputs);
        is_new
    }
}
