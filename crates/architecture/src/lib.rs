//! Tests of the workspace's shape, which read its source. Nothing here is part of the product.

#![cfg(test)]

mod crate_order;
mod file_imports;
mod links;
mod module_tree;
mod workspace;
