//! The two tiers, and the limits that each may count on.
//!
//! A device is opened with the limits of the best tier that its adapter meets, and never with the adapter's own:
//! those would hide work that another device of the same tier cannot run.

use wgpu::{Features, Limits};

/// How much a device is asked to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    /// For a Raspberry Pi 5. It keeps to WebGPU's compatibility mode.
    Low,
    /// It needs core WebGPU.
    High,
}

const COMPATIBILITY: Limits = Limits {
    max_texture_dimension_1d: 4096,
    max_texture_dimension_2d: 4096,
    max_texture_dimension_3d: 256,
    max_storage_buffers_in_vertex_stage: 0,
    max_storage_buffers_in_fragment_stage: 4,
    max_storage_textures_in_vertex_stage: 0,
    max_storage_textures_in_fragment_stage: 4,
    max_uniform_buffer_binding_size: 16 << 10,
    max_color_attachments: 4,
    max_inter_stage_shader_variables: 15,
    max_compute_invocations_per_workgroup: 128,
    max_compute_workgroup_size_x: 128,
    max_compute_workgroup_size_y: 128,
    ..Limits::defaults()
};

/// The high tier takes buffers up to this size where the adapter has them. It holds the largest frame twice over.
const LARGEST_BUFFER: u64 = 1 << 30;

impl Tier {
    pub fn word(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::High => "high",
        }
    }

    /// What every device of this tier has.
    pub const fn limits(self) -> Limits {
        match self {
            Self::Low => COMPATIBILITY,
            Self::High => Limits::defaults(),
        }
    }

    /// The longest side of a texture, and so of a drawn frame.
    pub const fn largest_texture(self) -> u32 {
        self.limits().max_texture_dimension_2d
    }

    /// The best tier for an adapter with these features. Its limits are not looked at: the feature promises them, and
    /// a browser reports none for those that are newer than itself.
    pub(crate) fn met_by(features: Features) -> Self {
        if features.contains(Features::CORE_FEATURES_AND_LIMITS) { Self::High } else { Self::Low }
    }

    /// What to ask of an adapter that meets this tier.
    pub(crate) fn request_from(self, offered: &Limits) -> Limits {
        match self {
            Self::Low => self.limits(),
            Self::High => Limits {
                max_buffer_size: offered.max_buffer_size.min(LARGEST_BUFFER),
                max_storage_buffer_binding_size: offered.max_storage_buffer_binding_size.min(LARGEST_BUFFER),
                ..self.limits()
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_large_adapter_gives_larger_buffers_to_the_high_tier_alone() {
        let large = Limits {
            max_buffer_size: 1 << 34,
            max_storage_buffer_binding_size: 1 << 29,
            max_texture_dimension_2d: 32_768,
            ..Limits::defaults()
        };
        let high = Tier::High.request_from(&large);
        assert_eq!([high.max_buffer_size, high.max_storage_buffer_binding_size], [1 << 30, 1 << 29]);
        assert_eq!(high.max_texture_dimension_2d, 8192);
        assert_eq!(Tier::Low.request_from(&large), COMPATIBILITY);
    }
}
