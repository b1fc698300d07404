//! Structs that Rust and WGSL both read, declared once.

#![allow(non_camel_case_types, reason = "the declarations use WGSL's names for its types")]

pub(crate) type vec2f = glam::Vec2;
pub(crate) type vec4i = glam::IVec4;

/// Declares a `repr(C)` struct whose `WGSL` constant declares its twin. It fails to compile unless
/// WGSL lays the fields out at the same offsets, in whole 16-byte slots.
#[macro_export]
macro_rules! twin_struct {
    ($(#[$about:meta])* $visibility:vis struct $name:ident { $($(#[$note:meta])* $field:ident: $kind:ident,)* }) => {
        $(#[$about])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        $visibility struct $name {
            $($(#[$note])* pub $field: $kind,)*
        }

        impl $name {
            pub const WGSL: &str =
                concat!("struct ", stringify!($name), " {", $(stringify!($field), ": ", stringify!($kind), ",",)* "}");
        }

        const _: () = {
            $(assert!(std::mem::offset_of!($name, $field) % size_of::<$kind>().next_power_of_two() == 0);)*
            assert!(size_of::<$name>() % 16 == 0);
        };
    };
}
