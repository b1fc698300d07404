//! What a shader must keep to, for compatibility mode and for the Raspberry Pi's V3D driver.
//! The high tier's own shaders are held only to core WebGPU.
//! Native drivers accept more, and a browser test sees only the variants that it happens to draw.

use burysu_gpu::{GroupLayout, Tier};
use wgpu::naga::valid::{Capabilities, FunctionInfo, ValidationFlags, Validator};
use wgpu::naga::{
    AddressSpace, Binding, Block, BuiltIn, DerivativeControl, EntryPoint, Expression, Function,
    GlobalVariable, Handle, ImageClass, ImageDimension, Interpolation, MathFunction, Module, Sampling,
    ShaderStage, Statement, StorageAccess, StorageFormat, Type, TypeInner, front,
};
use wgpu::{BindingType, BufferBindingType, ShaderStages};

const SLOT: u32 = 16;
/// A discard puts off the depth write, so only objects, whose cut-outs and booleans need it, may have one, and the
/// plants' cards, which the low tier cuts out only while the camera rests.
const MAY_DISCARD: [&str; 6] = [
    "object_pixel",
    "lit_object_pixel",
    "caster_pixel",
    "cut_out_pixel",
    "lit_cut_out_pixel",
    "cut_out_caster_pixel",
];

/// One line for each broken rule.
pub(super) fn breaches(source: &str, tier: Tier) -> Vec<String> {
    let module = match front::wgsl::parse_str(source) {
        Ok(module) => module,
        Err(error) => return vec![error.emit_to_string(source)],
    };
    let capabilities = match tier {
        // Half floats, subgroups, cube arrays, linear interpolation and per-sample shading are all left out.
        Tier::Low => Capabilities::empty(),
        Tier::High => Capabilities::default(),
    };
    let mut validator = Validator::new(ValidationFlags::all(), capabilities);
    let info = match validator.validate(&module) {
        Ok(info) => info,
        Err(error) => return vec![format!("invalid: {}", error.emit_to_string(source))],
    };
    if tier == Tier::High {
        return Vec::new();
    }
    let mut checker = Checker { module: &module, breaches: Vec::new() };
    module.global_variables.iter().for_each(|(_, variable)| checker.variable(variable));
    module.functions.iter().for_each(|(handle, function)| checker.function(function, &info[handle]));
    for (index, entry) in module.entry_points.iter().enumerate() {
        checker.function(&entry.function, info.get_entry_point(index));
        checker.resources(entry, info.get_entry_point(index));
        checker.interface(entry);
    }
    checker.breaches
}

/// The same for a shader's bind groups, which count against the limits whether it reads them or not.
pub(super) fn layout_breaches(layouts: &[&GroupLayout], tier: Tier) -> Vec<String> {
    let limits = tier.limits();
    let entries = Vec::from_iter(layouts.iter().flat_map(|layout| layout.entries()));
    let mut counts = vec![("bind groups", layouts.len(), limits.max_bind_groups)];
    for (stage, most_buffers) in [
        (ShaderStages::VERTEX, limits.max_storage_buffers_in_vertex_stage),
        (ShaderStages::FRAGMENT, limits.max_storage_buffers_in_fragment_stage),
        (ShaderStages::COMPUTE, limits.max_storage_buffers_per_shader_stage),
    ] {
        let count = |is_counted: fn(BindingType) -> bool| {
            entries.iter().filter(|entry| entry.visibility.contains(stage) && is_counted(entry.ty)).count()
        };
        let uniforms =
            count(|kind| matches!(kind, BindingType::Buffer { ty: BufferBindingType::Uniform, .. }));
        let buffers = count(|kind| matches!(kind, BindingType::Buffer { .. })) - uniforms;
        let textures = count(|kind| matches!(kind, BindingType::Texture { .. }));
        let outputs = count(|kind| matches!(kind, BindingType::StorageTexture { .. }));
        counts.extend([
            // A fourth corrupts the memory of lavapipe 22.3, which draws both tiers.
            ("uniforms", uniforms, 3),
            ("storage buffers", buffers, most_buffers),
            ("textures", textures, limits.max_sampled_textures_per_shader_stage),
            ("storage textures", outputs, limits.max_storage_textures_per_shader_stage),
        ]);
    }
    let broken = counts.into_iter().filter(|&(_, count, most)| count > most as usize);
    broken.map(|(what, count, most)| format!("{count} {what}, where {most} are allowed")).collect()
}

struct Checker<'a> {
    module: &'a Module,
    breaches: Vec<String>,
}

impl Checker<'_> {
    fn demand(&mut self, holds: bool, subject: Option<&String>, rule: &str) {
        if !holds {
            self.breaches.push(format!("{}: {rule}", subject.map_or("?", String::as_str)));
        }
    }

    fn size(&self, kind: Handle<Type>) -> u32 {
        self.module.types[kind].inner.size(self.module.to_ctx())
    }

    fn variable(&mut self, GlobalVariable { name, space, ty, .. }: &GlobalVariable) {
        let name = name.as_ref();
        if *space == AddressSpace::Uniform {
            self.demand(self.size(*ty) <= 16 << 10, name, "a uniform holds 16 KiB at most");
            self.demand(self.size(*ty).is_multiple_of(SLOT), name, "a uniform is whole 16-byte slots");
            self.uniform_part(name, *ty, 0);
        }
        let TypeInner::Image { dim, class, .. } = self.module.types[*ty].inner else { return };
        self.demand(dim != ImageDimension::Cube, name, "wgpu cannot bind a cube map in compatibility mode");
        self.demand(!class.is_multisampled(), name, "multisampled textures are not read");
        if let ImageClass::Storage { format, access } = class {
            use StorageFormat::{R32Float, R32Sint, R32Uint, Rg32Float, Rg32Sint, Rg32Uint};
            self.demand(!matches!(format, Rg32Float | Rg32Sint | Rg32Uint), name, "rg32 cannot be stored to");
            let is_both = access.contains(StorageAccess::LOAD | StorageAccess::STORE);
            let is_r32 = matches!(format, R32Float | R32Sint | R32Uint);
            self.demand(!is_both || is_r32, name, "only r32 textures can be read and written at once");
        }
    }

    /// V3D's reads wrap at the end of a slot. So every read is of one slot, at a place known when compiling,
    /// and no padding is left for a translator to work out.
    fn uniform_part(&mut self, name: Option<&String>, kind: Handle<Type>, offset: u32) {
        match &self.module.types[kind].inner {
            TypeInner::Scalar(_) | TypeInner::Vector { .. } => {}
            TypeInner::Struct { members, span } => {
                let is_whole = offset.is_multiple_of(SLOT) && span.is_multiple_of(SLOT);
                self.demand(is_whole, name, "a struct in a uniform is whole 16-byte slots");
                let filled: u32 = members.iter().map(|member| self.size(member.ty)).sum();
                self.demand(filled == *span, name, "a uniform leaves no gap in its slots");
                for member in members {
                    self.uniform_part(member.name.as_ref(), member.ty, offset + member.offset);
                }
            }
            _ => self.demand(false, name, "a uniform holds no matrix or array, which would span slots"),
        }
    }

    fn function(&mut self, function: &Function, info: &FunctionInfo) {
        let name = function.name.as_ref();
        let is_depth = |image: Handle<Expression>| {
            let kind = info[image].ty.inner_with(&self.module.types);
            matches!(kind, TypeInner::Image { class: ImageClass::Depth { .. }, .. })
        };
        let broken = function.expressions.iter().filter_map(|(_, expression)| match *expression {
            Expression::Derivative { ctrl: DerivativeControl::Fine, .. } => Some("no fine derivatives"),
            Expression::ImageLoad { image, .. } | Expression::ImageSample { image, depth_ref: None, .. } => {
                is_depth(image).then_some("a depth texture is only compared with")
            }
            Expression::Math { fun: MathFunction::Sin | MathFunction::Cos | MathFunction::Tan, .. } => {
                name.is_none_or(|name| name != "on_circle").then_some("sines come from on_circle")
            }
            _ => None,
        });
        for rule in Vec::from_iter(broken) {
            self.demand(false, name, rule);
        }
    }

    fn resources(&mut self, entry: &EntryPoint, info: &FunctionInfo) {
        let (name, module) = (Some(&entry.name), self.module);
        let count = |is_counted: &dyn Fn(&GlobalVariable) -> bool| {
            let variables = module.global_variables.iter();
            variables.filter(|&(handle, variable)| !info[handle].is_empty() && is_counted(variable)).count()
        };
        let uniforms = count(&|variable| variable.space == AddressSpace::Uniform);
        let buffers = count(&|variable| matches!(variable.space, AddressSpace::Storage { .. }));
        let [stored, sampled] = [true, false].map(|is_stored| {
            count(&|variable| match module.types[variable.ty].inner {
                TypeInner::Image { class, .. } => matches!(class, ImageClass::Storage { .. }) == is_stored,
                _ => false,
            })
        });
        // A texture that is only loaded from counts as a pair too.
        let filtered =
            std::collections::HashSet::<_>::from_iter(info.sampling_set.iter().map(|pair| pair.image));
        let pairs = info.sampling_set.len() + sampled - filtered.len();
        let (most_buffers, most_stored) = match entry.stage {
            ShaderStage::Vertex => (0, 0),
            ShaderStage::Fragment => (4, 4),
            _ => (8, 4),
        };
        self.demand(uniforms <= 3, name, "a fourth uniform corrupts the memory of lavapipe 22.3");
        self.demand(buffers <= most_buffers, name, "too many storage buffers for its stage");
        self.demand(stored <= most_stored, name, "too many storage textures for its stage");
        self.demand(pairs <= 16, name, "over 16 pairs of texture and sampler");
        self.demand(entry.workgroup_size.iter().product::<u32>() <= 128, name, "a workgroup is 128 at most");
        self.demand(
            !self.discards(&entry.function.body) || MAY_DISCARD.contains(&entry.name.as_str()),
            name,
            "only objects and cards discard",
        );
    }

    /// naga's own flag misses a discard that all pixels take together.
    fn discards(&self, block: &Block) -> bool {
        block.iter().any(|statement| match statement {
            Statement::Kill => true,
            Statement::Block(inner) => self.discards(inner),
            Statement::If { accept: one, reject: other, .. }
            | Statement::Loop { body: one, continuing: other, .. } => {
                self.discards(one) || self.discards(other)
            }
            Statement::Switch { cases, .. } => cases.iter().any(|case| self.discards(&case.body)),
            Statement::Call { function, .. } => self.discards(&self.module.functions[*function].body),
            _ => false,
        })
    }

    fn interface(&mut self, EntryPoint { name, stage, function, .. }: &EntryPoint) {
        let module = self.module;
        let bindings = |kind: Handle<Type>, own: &Option<Binding>| match &module.types[kind].inner {
            TypeInner::Struct { members, .. } => {
                members.iter().flat_map(|each| each.binding.clone()).collect()
            }
            _ => Vec::from_iter(own.clone()),
        };
        let inputs =
            Vec::from_iter(function.arguments.iter().flat_map(|each| bindings(each.ty, &each.binding)));
        let outputs =
            Vec::from_iter(function.result.iter().flat_map(|each| bindings(each.ty, &each.binding)));
        let located = outputs.iter().filter(|binding| matches!(binding, Binding::Location { .. })).count();
        let (name, is_vertex) = (Some(name), *stage == ShaderStage::Vertex);
        self.demand(inputs.len() <= 16, name, "over 16 inputs");
        self.demand(located <= if is_vertex { 15 } else { 4 }, name, "too many outputs for its stage");
        if outputs.contains(&Binding::BuiltIn(BuiltIn::FragDepth)) {
            self.demand(false, name, "writing depth turns off early rejection for the rest of the pass");
        }
        for binding in if is_vertex { &outputs } else { &inputs } {
            let is_allowed = match binding {
                Binding::Location { interpolation: Some(Interpolation::Flat), sampling, .. } => {
                    *sampling == Some(Sampling::Either)
                }
                Binding::Location { .. } => true,
                Binding::BuiltIn(built_in) => *built_in != BuiltIn::SampleMask,
            };
            self.demand(is_allowed, name, "interpolation is perspective or (flat, either), never by sample");
        }
    }
}
