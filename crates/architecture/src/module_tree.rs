//! One crate's modules, and the file in which each path that they write is defined.
//!
//! This is a small part of Rust's name resolution. A path is followed through `crate`, `super`, child modules, `use`
//! and globs until it reaches a module that defines the name, so a re-export hides nothing. Paths are read from tokens,
//! so those inside macros count. A call of a method names no path, which is why a type's `impl` must be in one file.
//! Code under `#[cfg(test)]` is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proc_macro2::{Spacing, TokenStream, TokenTree};
use quote::ToTokens;
use syn::visit::Visit;
use syn::{Item, UseTree};

type ItemPath = Vec<String>;
type ModuleId = usize;
/// Gives a file's text by its path within `src`.
type ReadFile<'a> = &'a dyn Fn(&Path) -> Option<String>;

const ROOT: ModuleId = 0;
/// Globs may lead round and round, and no real chain of re-exports is this long.
const MOST_HOPS: u32 = 8;

#[derive(Default)]
struct Module {
    file: PathBuf,
    parent: ModuleId,
    children: BTreeMap<String, ModuleId>,
    defined: BTreeSet<String>,
    /// What `use` brings in, by the name that it has here.
    imports: Vec<(String, ItemPath)>,
    globs: Vec<ItemPath>,
    /// The paths that its code writes or privately imports. Only to re-export something is not to use it.
    used: BTreeSet<ItemPath>,
    /// The types that it has an inherent `impl` for.
    implemented: Vec<ItemPath>,
}

enum Target {
    Module(ModuleId),
    Item(ModuleId, String),
}

pub struct ModuleTree(Vec<Module>);

impl ModuleTree {
    pub fn read(read: ReadFile) -> Self {
        let mut tree = Self(Vec::new());
        tree.add_file(ROOT, ["lib.rs".into(), "main.rs".into()], Path::new(""), read);
        tree
    }

    /// For each file, the other files that it uses, each with one of the names that it takes from there.
    pub fn file_imports(&self) -> BTreeMap<&Path, BTreeMap<&Path, String>> {
        let mut imports = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (id, module) in self.0.iter().enumerate() {
            for (file, name) in module.used.iter().filter_map(|path| self.definition(id, path)) {
                if file != module.file {
                    imports.entry(&*module.file).or_default().insert(file, name);
                }
            }
        }
        imports
    }

    /// For each type, by its file and its name, the files that have an inherent `impl` for it.
    pub fn impl_files(&self) -> BTreeMap<(&Path, String), BTreeSet<&Path>> {
        let mut files = BTreeMap::<_, BTreeSet<_>>::new();
        for (id, module) in self.0.iter().enumerate() {
            for definition in module.implemented.iter().filter_map(|path| self.definition(id, path)) {
                files.entry(definition).or_default().insert(&*module.file);
            }
        }
        files
    }

    fn add_file(&mut self, parent: ModuleId, names: [PathBuf; 2], folder: &Path, read: ReadFile) -> ModuleId {
        let found = names.iter().find_map(|file| Some((file, read(file)?)));
        let (file, text) = found.unwrap_or_else(|| panic!("there is none of {names:?}"));
        let parsed = syn::parse_file(&text).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        self.add_module(parent, file, &parsed.items, folder, read)
    }

    /// `folder` is where its children's files lie.
    fn add_module(
        &mut self,
        parent: ModuleId,
        file: &Path,
        items: &[Item],
        folder: &Path,
        read: ReadFile,
    ) -> ModuleId {
        let id = self.0.len();
        self.0.push(Module { file: file.to_owned(), parent, ..Module::default() });
        for item in items.iter().filter(|item| !is_for_tests(item)) {
            let Item::Mod(child) = item else {
                self.0[id].add_item(item);
                continue;
            };
            let name = child.ident.to_string();
            let folder = folder.join(&name);
            let child = match &child.content {
                Some((_, items)) => self.add_module(id, file, items, &folder, read),
                None => {
                    self.add_file(id, [folder.with_extension("rs"), folder.join("mod.rs")], &folder, read)
                }
            };
            self.0[id].children.insert(name, child);
        }
        id
    }

    /// The file and the name of the item that a path leads to. `None` for a module, a local or another crate's item.
    fn definition(&self, from: ModuleId, path: &[String]) -> Option<(&Path, String)> {
        match self.resolve(from, path, false, MOST_HOPS)? {
            Target::Item(module, name) => Some((&self.0[module].file, name)),
            Target::Module(_) => None,
        }
    }

    /// `is_prefix` says that more of the path follows. That decides between a module and a function of one name.
    fn resolve(&self, from: ModuleId, path: &[String], is_prefix: bool, hops: u32) -> Option<Target> {
        let Some((first, rest)) = path.split_first() else { return Some(Target::Module(from)) };
        let target = match first.as_str() {
            "crate" => Target::Module(ROOT),
            "super" => Target::Module(self.0[from].parent),
            "self" => Target::Module(from),
            name => self.look_up(from, name, is_prefix || !rest.is_empty(), hops.checked_sub(1)?)?,
        };
        match target {
            Target::Module(module) => self.resolve(module, rest, is_prefix, hops),
            item => Some(item),
        }
    }

    fn look_up(&self, id: ModuleId, name: &str, is_prefix: bool, hops: u32) -> Option<Target> {
        let module = &self.0[id];
        let child = || module.children.get(name).copied().map(Target::Module);
        let defined = || module.defined.contains(name).then(|| Target::Item(id, name.to_owned()));
        let imported = || {
            let mut paths = module.imports.iter().filter(|(own, _)| own == name);
            paths.find_map(|(_, path)| self.resolve(id, path, is_prefix, hops))
        };
        let globbed = || {
            let mut paths = module.globs.iter().map(|glob| [glob, &[name.to_owned()][..]].concat());
            // A glob cannot supply the first name of its own path.
            paths.find_map(|path| self.resolve(id, &path, is_prefix, hops).filter(|_| path[0] != name))
        };
        match is_prefix {
            true => child().or_else(imported).or_else(defined).or_else(globbed),
            false => defined().or_else(imported).or_else(child).or_else(globbed),
        }
    }
}

impl Module {
    fn add_item(&mut self, item: &Item) {
        self.visit_item(item);
        let name = match item {
            Item::Use(_) => return,
            Item::Const(item) => Some(&item.ident),
            Item::Enum(item) => Some(&item.ident),
            Item::Fn(item) => Some(&item.sig.ident),
            Item::Static(item) => Some(&item.ident),
            Item::Struct(item) => Some(&item.ident),
            Item::Trait(item) => Some(&item.ident),
            Item::Type(item) => Some(&item.ident),
            Item::Macro(item) => {
                self.defined.extend(declared_in(item.mac.tokens.clone()));
                item.ident.as_ref()
            }
            Item::Impl(item) if item.trait_.is_none() => {
                self.implemented.extend(paths_in(item.self_ty.to_token_stream()).into_iter().next());
                None
            }
            _ => None,
        };
        self.defined.extend(name.map(ToString::to_string));
        self.used.extend(paths_in(item.to_token_stream()));
    }

    fn add_use(&mut self, tree: &UseTree, prefix: &[String], is_private: bool) {
        let longer = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(step) => return self.add_use(&step.tree, &longer(&step.ident), is_private),
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(tree, prefix, is_private));
            }
            UseTree::Glob(_) => return self.globs.push(prefix.to_vec()),
            UseTree::Name(last) if last.ident == "self" => {
                (prefix[prefix.len() - 1].clone(), longer(&last.ident))
            }
            UseTree::Name(last) => (last.ident.to_string(), longer(&last.ident)),
            UseTree::Rename(last) => (last.rename.to_string(), longer(&last.ident)),
        };
        // A trait is used without being named again.
        self.used.extend(is_private.then(|| path.clone()));
        self.imports.push((name, path));
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(&item.tree, &[], matches!(item.vis, syn::Visibility::Inherited));
    }
}

fn is_for_tests(item: &Item) -> bool {
    let tokens = Vec::from_iter(item.to_token_stream());
    let mut attributes = tokens.chunks_exact(2).take_while(|pair| pair[0].to_string() == "#");
    attributes.any(|pair| pair[1].to_string().replace(' ', "") == "[cfg(test)]")
}

/// The names that a macro such as `parameters!` is given to declare.
fn declared_in(tokens: TokenStream) -> Vec<String> {
    let words = Vec::from_iter(tokens.into_iter().map(|token| token.to_string()));
    let declarations = words.windows(2).filter(|pair| ["struct", "enum", "static"].contains(&&*pair[0]));
    declarations.map(|pair| pair[1].clone()).collect()
}

/// Every run of names that `::` joins, but for fields and methods.
fn paths_in(tokens: TokenStream) -> Vec<ItemPath> {
    let tokens = Vec::from_iter(tokens);
    let spacing = |index: usize, mark: char| match tokens.get(index) {
        Some(TokenTree::Punct(punct)) if punct.as_char() == mark => Some(punct.spacing()),
        _ => None,
    };
    let is_separator =
        |index| spacing(index, ':') == Some(Spacing::Joint) && spacing(index + 1, ':').is_some();
    let mut paths = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let [previous, before_that] = [1, 2].map(|back| index.checked_sub(back).unwrap_or(tokens.len()));
        let is_member = spacing(previous, '.').is_some() && spacing(before_that, '.').is_none();
        let is_label = spacing(index + 1, ':') == Some(Spacing::Alone);
        match token {
            TokenTree::Group(group) => paths.extend(paths_in(group.stream())),
            TokenTree::Ident(_) if !is_member && !is_label && !is_separator(before_that) => {
                let places = std::iter::successors(Some(index), |at| is_separator(at + 1).then_some(at + 3));
                paths.push(places.map_while(|at| tokens.get(at)).map(ToString::to_string).collect());
            }
            _ => {}
        }
    }
    paths
}
