//! The counts of a soup search, which add up in any order.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// How many of the longest-lived soups are kept.
const LONGEST_KEPT: usize = 10;

/// How many generations a soup takes to settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lifespan {
    pub soup: u64,
    pub generations: u64,
}

/// The longest comes first, and the earlier soup of two that are equal.
impl Ord for Lifespan {
    fn cmp(&self, other: &Self) -> Ordering {
        other.generations.cmp(&self.generations).then(self.soup.cmp(&other.soup))
    }
}

impl PartialOrd for Lifespan {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// How often something turned up, and the first soup that it did in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Occurrences {
    pub count: u64,
    pub sample: Option<u64>,
}

impl Occurrences {
    fn add(&mut self, other: Occurrences) {
        self.count = self.count.saturating_add(other.count);
        self.sample = self.sample.into_iter().chain(other.sample).min();
    }
}

/// The counts of what some soups left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many soups were searched, settled or not.
    pub soups: u64,
    /// The soups that never settled. Nothing in them is counted.
    pub unsettled: Occurrences,
    pub(super) objects: FxHashMap<String, Occurrences>,
    /// The longest-lived of the soups that settled, the longest first.
    pub longest: Vec<Lifespan>,
    /// The soups that may belong among those, each with a generation by which it had settled. The
    /// exact one costs far more than the soup did, so it is found late, and for few.
    pub(super) unmeasured: BTreeSet<Lifespan>,
    /// The RLE of the soups that are named here, by number, if no seed can make them again.
    pub rle: BTreeMap<u64, String>,
}

impl Tally {
    /// Each object's apgcode and occurrences, the most common first.
    pub fn objects(&self) -> Vec<(&str, Occurrences)> {
        let mut objects: Vec<_> =
            self.objects.iter().map(|(code, &find)| (code.as_str(), find)).collect();
        objects.sort_by_key(|&(code, find)| (Reverse(find.count), code));
        objects
    }

    /// Counts one soup, given the apgcodes of its objects, or `None` if it never settled.
    pub(super) fn record<'a>(
        &mut self,
        soup: u64,
        apgcodes: Option<impl Iterator<Item = &'a str>>,
    ) {
        let one = Occurrences { count: 1, sample: Some(soup) };
        self.soups += 1;
        let Some(apgcodes) = apgcodes else { return self.unsettled.add(one) };
        for apgcode in apgcodes {
            match self.objects.get_mut(apgcode) {
                Some(find) => find.add(one),
                None => drop(self.objects.insert(apgcode.into(), one)),
            }
        }
    }

    pub(super) fn add(&mut self, other: Tally) {
        self.soups = self.soups.saturating_add(other.soups);
        self.unsettled.add(other.unsettled);
        for (apgcode, find) in other.objects {
            self.objects.entry(apgcode).or_default().add(find);
        }
        other.longest.into_iter().for_each(|lifespan| self.add_lifespan(lifespan));
        other.unmeasured.into_iter().for_each(|bound| self.add_bound(bound));
        self.rle.extend(other.rle);
    }

    pub(super) fn add_lifespan(&mut self, lifespan: Lifespan) {
        let place = self.longest.partition_point(|other| *other < lifespan);
        self.longest.insert(place, lifespan);
        self.longest.truncate(LONGEST_KEPT);
        if let Some(last) = self.longest.get(LONGEST_KEPT - 1) {
            self.unmeasured.split_off(last);
        }
    }

    /// Notes that a soup lived no longer than this, unless that is too short to matter.
    pub(super) fn add_bound(&mut self, bound: Lifespan) {
        if self.longest.get(LONGEST_KEPT - 1).is_none_or(|last| bound < *last) {
            self.unmeasured.insert(bound);
        }
    }

    /// The numbers of the soups that are samples or may be among the longest, some of them twice.
    pub(super) fn named_soups(&self) -> impl Iterator<Item = u64> {
        let samples = self.objects.values().chain([&self.unsettled]).filter_map(|it| it.sample);
        samples.chain(self.longest.iter().chain(&self.unmeasured).map(|lifespan| lifespan.soup))
    }
}
