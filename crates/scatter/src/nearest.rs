//! Nearest neighbours from a k-d tree, which clumps and outliers do not slow as they would a grid.

use glam::DVec3;

use crate::parallel;

const LEAF: usize = 12;

/// Something with `N` coordinates, and its number in the caller's list.
#[derive(Clone, Copy)]
pub struct Site<const N: usize> {
    pub at: [f64; N],
    pub index: u32,
    /// The axis along which this site splits its branch.
    axis: u8,
}

/// Each branch is a slice, whose middle site splits the rest.
pub struct KdTree<const N: usize> {
    pub sites: Vec<Site<N>>,
}

/// A squared distance and a position in [`KdTree::sites`].
pub type Found = (f64, usize);

impl<const N: usize> KdTree<N> {
    pub fn new(places: impl Iterator<Item = [f64; N]>) -> Self {
        let mut sites: Vec<_> =
            places.enumerate().map(|(index, at)| Site { at, index: index as u32, axis: 0 }).collect();
        Self::arrange(&mut sites);
        Self { sites }
    }

    fn arrange(sites: &mut [Site<N>]) {
        let count = sites.len();
        if count <= LEAF {
            return;
        }
        let (mut low, mut high) = (DVec3::MAX, DVec3::MIN);
        for site in sites.iter().step_by(count.div_ceil(32)) {
            let at = DVec3::from(std::array::from_fn(|axis| site.at[axis.min(N - 1)]));
            (low, high) = (low.min(at), high.max(at));
        }
        let axis = (high - low).max_position().min(N - 1);
        let (before, middle, after) =
            sites.select_nth_unstable_by(count / 2, |a, b| a.at[axis].total_cmp(&b.at[axis]));
        middle.axis = axis as u8;
        parallel::join(count, || Self::arrange(before), || Self::arrange(after));
    }

    /// The `K` sites nearest to one of the tree's own, nearest first. Missing ones are infinitely far.
    pub fn nearest<const K: usize>(&self, site: usize) -> [Found; K] {
        let mut found = [(f64::INFINITY, site); K];
        self.search(0, self.sites.len(), site, &mut found);
        found
    }

    fn search<const K: usize>(&self, start: usize, end: usize, site: usize, found: &mut [Found; K]) {
        let from = self.sites[site].at;
        let consider = |other: usize, found: &mut [Found; K]| {
            let distance = from.iter().zip(self.sites[other].at).map(|(a, b)| (a - b) * (a - b)).sum();
            if distance < found[K - 1].0 && other != site {
                let mut rank = K - 1;
                while rank > 0 && distance < found[rank - 1].0 {
                    found[rank] = found[rank - 1];
                    rank -= 1;
                }
                found[rank] = (distance, other);
            }
        };
        if end - start <= LEAF {
            return (start..end).for_each(|other| consider(other, found));
        }
        let middle = start + (end - start) / 2;
        let halves = [(start, middle), (middle + 1, end)];
        let axis = usize::from(self.sites[middle].axis);
        let across = from[axis] - self.sites[middle].at[axis];
        let side = usize::from(across > 0.0);
        self.search(halves[side].0, halves[side].1, site, found);
        if across * across < found[K - 1].0 {
            consider(middle, found);
            self.search(halves[1 - side].0, halves[1 - side].1, site, found);
        }
    }
}
