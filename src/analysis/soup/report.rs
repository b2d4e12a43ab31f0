//! The result of a soup search, as it is saved as JSON and merged with other shards.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::shard::{Shard, ShardError};
use super::symmetry::SoupSymmetry;
use super::tally::{Lifespan, Occurrences, Tally};

/// A tally, and which search and shards it is of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoupReport {
    pub rule: String,
    pub seed: String,
    pub symmetry: String,
    pub total: u64,
    /// The indices of its shards, in order. There are several after a merge that lacked some.
    pub(super) shards: Vec<u64>,
    pub(super) shard_count: u64,
    pub tally: Tally,
}

impl SoupReport {
    /// Its shard as text: `3/8`, or `0,1,3/8` for several.
    pub fn shard(&self) -> String {
        let shards: Vec<String> = self.shards.iter().map(u64::to_string).collect();
        format!("{}/{}", shards.join(","), self.shard_count)
    }

    /// How many soups its shards hold, which is more than it searched if it was interrupted.
    pub fn share(&self) -> u64 {
        self.shards
            .iter()
            .map(|&index| Shard { index, count: self.shard_count }.share_of(self.total))
            .sum()
    }

    /// The shards of the same search that this report lacks, each as text such as `3/8`.
    pub fn missing(&self) -> impl Iterator<Item = String> {
        let absent =
            (0..self.shard_count).filter(|index| self.shards.binary_search(index).is_err());
        absent.map(|index| format!("{index}/{}", self.shard_count))
    }

    /// The first thing that shows it to be of another search: what that is, its value here, and the
    /// other's.
    pub fn difference_from(&self, other: &Self) -> Option<(&'static str, String, String)> {
        let traits = |report: &Self| {
            [
                ("rule", format!("{:?}", report.rule)),
                ("seed", format!("{:?}", report.seed)),
                ("symmetry", format!("{:?}", report.symmetry)),
                ("total of soups", report.total.to_string()),
                ("number of shards", report.shard_count.to_string()),
            ]
        };
        let mut pairs = traits(self).into_iter().zip(traits(other));
        let ((what, own), (_, theirs)) = pairs.find(|(own, theirs)| own != theirs)?;
        Some((what, own, theirs))
    }

    pub fn to_json(&self) -> Value {
        let objects = self.tally.objects();
        let column = |value: fn(Occurrences) -> Value| {
            Map::from_iter(objects.iter().map(|&(code, find)| (code.to_owned(), value(find))))
        };
        json!(StoredReport {
            rule: self.rule.clone(),
            seed: self.seed.clone(),
            shard: self.shard(),
            soups: self.tally.soups,
            total: self.total,
            objects: column(|found| found.count.into()),
            samples: Some(column(|found| found.sample.into())),
            unsettled: Some(self.tally.unsettled.count),
            unsettled_sample: self.tally.unsettled.sample,
            symmetry: Some(self.symmetry.clone()),
            longest: self.tally.longest.clone(),
            rle: self.tally.rle.clone(),
            unmeasured: Vec::new(),
        })
    }

    /// The same, with all else that the search needs in order to go on.
    pub fn to_checkpoint_json(&self) -> Value {
        let mut json = self.to_json();
        json["unmeasured"] = json!(self.tally.unmeasured);
        json
    }

    /// Whether nothing is left to do for its shards.
    pub fn is_complete(&self) -> bool {
        self.tally.soups == self.share() && self.tally.unmeasured.is_empty()
    }

    /// Reads what [`SoupReport::to_json`] wrote.
    pub fn from_json(value: &Value) -> Result<Self, ReportError> {
        let stored: StoredReport = serde_path_to_error::deserialize(value)?;
        let (indices, count) =
            stored.shard.split_once('/').ok_or_else(|| ShardError::Syntax(stored.shard.clone()))?;
        let (mut shards, mut shard_count) = (Vec::new(), 1);
        for index in indices.split(',') {
            let shard: Shard = format!("{index}/{count}").parse()?;
            shards.push(shard.index);
            shard_count = shard.count;
        }
        shards.sort_unstable();
        shards.dedup();
        let mut objects = FxHashMap::default();
        for (code, count) in stored.objects {
            let count = count.as_u64().ok_or_else(|| ReportError::ObjectCount(code.clone()))?;
            let sample = stored.samples.as_ref().and_then(|samples| samples.get(&code)?.as_u64());
            objects.insert(code, Occurrences { count, sample });
        }
        let unsettled =
            Occurrences { count: stored.unsettled.unwrap_or(0), sample: stored.unsettled_sample };
        let StoredReport { rule, seed, soups, total, symmetry, longest, rle, unmeasured, .. } =
            stored;
        let symmetry = symmetry.unwrap_or_else(|| SoupSymmetry::default().to_string());
        let mut tally = Tally { soups, unsettled, objects, rle, ..Tally::default() };
        longest.into_iter().for_each(|lifespan| tally.add_lifespan(lifespan));
        unmeasured.into_iter().for_each(|bound| tally.add_bound(bound));
        let report = Self { rule, seed, symmetry, total, shards, shard_count, tally };
        match report.share() {
            share if soups > share => Err(ReportError::TooManySoups { soups, share }),
            _ => Ok(report),
        }
    }
}

/// A [`SoupReport`] as JSON. The names and the order of the fields are part of the released interface.
#[derive(Serialize, Deserialize)]
struct StoredReport {
    rule: String,
    seed: String,
    shard: String,
    soups: u64,
    total: u64,
    /// The count of each apgcode, the most common first.
    objects: Map<String, Value>,
    /// The first soup in which each apgcode was found.
    samples: Option<Map<String, Value>>,
    unsettled: Option<u64>,
    unsettled_sample: Option<u64>,
    symmetry: Option<String>,
    #[serde(default)]
    longest: Vec<Lifespan>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    rle: BTreeMap<u64, String>,
    /// Only a checkpoint has these.
    #[serde(default, skip_serializing)]
    unmeasured: Vec<Lifespan>,
}

/// Why some JSON is not the result of a soup search.
#[derive(Debug, thiserror::Error)]
pub enum ReportError {
    #[error("{}", describe_mismatch(.0))]
    Structure(#[from] serde_path_to_error::Error<serde_json::Error>),
    #[error(transparent)]
    Shard(#[from] ShardError),
    #[error("the count of {0:?} is not a count")]
    ObjectCount(String),
    #[error("it counts {soups} soups, but its shard has only {share}")]
    TooManySoups { soups: u64, share: u64 },
}

/// Names the key of a [`StoredReport`] that is missing or has the wrong type, without Rust's terms.
fn describe_mismatch(error: &serde_path_to_error::Error<serde_json::Error>) -> String {
    let (key, cause) = (error.path().to_string(), error.inner().to_string());
    if let Some(key) = cause.strip_prefix("missing field ") {
        return format!("{:?} is missing", key.trim_matches('`'));
    }
    match key.as_str() {
        "rule" | "seed" | "shard" | "symmetry" => format!("{key:?} is not text"),
        "objects" | "samples" => format!("{key:?} is not a map"),
        "soups" | "total" | "unsettled" | "unsettled_sample" => format!("{key:?} is not a count"),
        _ if key.starts_with("longest") || key.starts_with("rle") => {
            format!("{key:?} is not as a search writes it")
        }
        _ => "it is not a JSON object".into(),
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    #[error("there is nothing to merge")]
    Nothing,
    #[error("{second}: it overlaps {first}, as both hold shard {shard}; merge each shard once")]
    Overlap { first: String, second: String, shard: String },
    #[error(
        "{second}: it does not belong with {first}, as its {what} is {its} and not {theirs}; \
         merge the shards of one search"
    )]
    Mismatch { first: String, second: String, what: &'static str, its: String, theirs: String },
}

/// Adds up shards of one search, each with the name of its file. All of them together give just
/// what one undivided search does.
pub fn merge(reports: Vec<(String, SoupReport)>) -> Result<SoupReport, MergeError> {
    let (first, model) = reports.first().cloned().ok_or(MergeError::Nothing)?;
    let (mut owners, mut tally) = (BTreeMap::new(), Tally::default());
    for (second, report) in reports {
        if let Some((what, its, theirs)) = report.difference_from(&model) {
            return Err(MergeError::Mismatch { first, second, what, its, theirs });
        }
        for &index in &report.shards {
            if let Some(first) = owners.insert(index, second.clone()) {
                return Err(MergeError::Overlap {
                    first,
                    second,
                    shard: format!("{index}/{}", model.shard_count),
                });
            }
        }
        tally.add(report.tally);
    }
    Ok(if owners.len() as u64 == model.shard_count {
        SoupReport { shards: vec![0], shard_count: 1, tally, ..model }
    } else {
        SoupReport { shards: owners.into_keys().collect(), tally, ..model }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const STORED: &str = r#"{"rule":"B3/S23","seed":"a","shard":"0/2","soups":2,"total":4,"objects":{"xs4_33":7,"xp2_7":3},"samples":{"xs4_33":0,"xp2_7":2},"unsettled":0,"unsettled_sample":null}"#;

    #[test]
    fn a_report_of_the_first_release_is_written_again_with_its_keys_in_the_same_order() {
        let report = SoupReport::from_json(&STORED.parse().unwrap()).unwrap();
        let added = r#"null,"symmetry":"C1","longest":[]"#;
        assert_eq!(report.to_json().to_string(), STORED.replace("null", added));
    }

    #[test]
    fn a_damaged_report_is_refused_with_the_key_at_fault() {
        for (old, new, message) in [
            ("\"seed\"", "\"sead\"", "\"seed\" is missing"),
            ("\"a\"", "1", "\"seed\" is not text"),
            (":4,", ":-4.5,", "\"total\" is not a count"),
            (":7", ":\"7\"", "the count of \"xs4_33\" is not a count"),
            ("0/2", "2/2", "there is no shard 2/2: they count from 0/2 to 1/2"),
            (STORED, "3", "it is not a JSON object"),
        ] {
            let error =
                SoupReport::from_json(&STORED.replace(old, new).parse().unwrap()).unwrap_err();
            assert_eq!(error.to_string(), message);
        }
    }
}
