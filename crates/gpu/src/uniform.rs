//! Structs and constants that Rust and WGSL both read, declared once.

#![allow(non_camel_case_types, reason = "the declarations use WGSL's names for its types")]

pub type vec2f = [f32; 2];
pub type vec3f = [f32; 3];
pub type vec4f = [f32; 4];
pub type vec2i = [i32; 2];
pub type vec2u = [u32; 2];

/// The bytes of an array of this length: the items, cut short or followed by blanks.
pub fn padded<T: bytemuck::Pod>(items: &[T], length: usize) -> Vec<u8> {
    let mut bytes = bytemuck::cast_slice(items).to_vec();
    bytes.resize(length * size_of::<T>(), 0);
    bytes
}

/// Declares a `repr(C)` struct, and a `Wgsl` that declares its twin. It fails to compile unless WGSL lays the
/// fields out at the same offsets, in whole 16-byte slots. Without `pub`, both are visible in their own crate.
#[macro_export]
macro_rules! uniform {
    ($(#[$about:meta])* struct $($rest:tt)*) => {
        $crate::uniform! { $(#[$about])* pub(crate) struct $($rest)* }
    };
    (
        $(#[$about:meta])*
        $visibility:vis struct $name:ident in $wgsl:ident { $($(#[$note:meta])* $field:ident: $kind:ident,)* }
    ) => {
        $(#[$about])*
        #[repr(C)]
        #[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
        $visibility struct $name {
            $($(#[$note])* pub $field: $kind,)*
        }

        $visibility static $wgsl: $crate::Wgsl = $crate::Wgsl::declaring(concat!(
            "struct ", stringify!($name), " {", $(stringify!($field), ": ", stringify!($kind), ",",)* "}"
        ));

        const _: () = {
            $(
                let alignment = if size_of::<$kind>() > 8 { 16 } else { size_of::<$kind>() };
                assert!(std::mem::offset_of!($name, $field) % alignment == 0);
            )*
            assert!(size_of::<$name>() % 16 == 0);
        };
    };
}

/// Declares `u32` constants, and a `Wgsl` that declares the same.
#[macro_export]
macro_rules! constants {
    ($visibility:vis in $wgsl:ident { $($(#[$note:meta])* $name:ident = $value:literal,)* }) => {
        $($(#[$note])* $visibility const $name: u32 = $value;)*

        $visibility static $wgsl: $crate::Wgsl =
            $crate::Wgsl::declaring(concat!($("const ", stringify!($name), " = ", $value, "u;",)*));
    };
}
