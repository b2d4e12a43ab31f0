//! Stops a script whose values are nested so deeply that Rhai, which copies, prints and drops them
//! by recursion, would overflow the stack.
//!
//! Each level of nesting takes some of the heap, so the variables are measured only once the heap
//! has grown. What this misses, such as a chain through menu items, is left to `sys::catch_crashes`.

// Rhai marks its internals as deprecated to say that they may change.
#![allow(deprecated)]

use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

use rhai::{Array, Dynamic, Engine, FnPtr, Map};

use super::watchdog::{MAX_NESTING, Stop, Watchdog};
use crate::sys::thread_heap_bytes;

/// The heap grows by at least this much between two measurements, which is some 13,000 levels.
const MIN_GROWTH: i64 = 512 << 10;
/// It grows by this much for each value last measured, too, which keeps the whole cost linear.
const GROWTH_PER_VALUE: i64 = 8;
/// How many times in a row a function's variables are measured. In `a = f(take(a))`, the value is
/// in no variable when `a` is read for the assignment, so once is not enough.
const READINGS: u8 = 2;

/// Makes the engine measure a script's variables as they are read, and tell the watchdog.
pub fn limit_nesting(engine: &mut Engine, watchdog: Rc<Watchdog>) {
    let (lowest_heap, values) = (Cell::new(i64::MAX), Cell::new(0));
    // Only the running function's variables can be seen, so its callers' are measured on return.
    let (measured_level, readings_left) = (Cell::new(0), Cell::new(0));
    engine.on_var(move |_, _, context| {
        let heap = thread_heap_bytes();
        lowest_heap.update(|lowest| lowest.min(heap));
        if heap - lowest_heap.get() > MIN_GROWTH.max(values.get() * GROWTH_PER_VALUE) {
            lowest_heap.set(heap);
            values.set(0);
            measured_level.set(usize::MAX);
        }
        if context.call_level() < measured_level.get() {
            measured_level.set(context.call_level());
            readings_left.set(READINGS);
        }
        if context.call_level() == measured_level.get() && readings_left.get() > 0 {
            readings_left.update(|left| left - 1);
            let mut meter = DepthMeter::default();
            let variables = context.scope().iter_raw().map(|(.., value)| value);
            let mut depths = variables.chain(context.this_ptr()).map(|value| meter.depth(value, 0));
            if depths.any(|depth| depth > MAX_NESTING) {
                watchdog.note(Stop::TooNested);
            }
            values.update(|values| values + meter.values);
        }
        Ok(None)
    });
}

#[derive(Default)]
struct DepthMeter {
    values: i64,
    /// The depth of each shared value, by its address. It is 0 until known, which ends a cycle.
    shared: HashMap<usize, usize>,
}

impl DepthMeter {
    /// The levels in `value`, which lies within `above` others. It stops counting past the limit.
    fn depth(&mut self, value: &Dynamic, above: usize) -> usize {
        self.values += 1;
        // Most values are integers, and this is the quickest test.
        if !value.is_shared() && value.is_int() {
            return 0;
        } else if above > MAX_NESTING {
            return 1;
        }
        let address = shared_address(value);
        if let Some(address) = address {
            if let Some(&depth) = self.shared.get(&address) {
                return depth;
            }
            self.shared.insert(address, 0);
        }
        let mut depth = 0;
        visit_children(value, &mut |child| depth = depth.max(1 + self.depth(child, above + 1)));
        self.shared.extend(address.map(|address| (address, depth)));
        depth
    }
}

/// What identifies a variable that a closure has captured. `None` for any other value.
pub fn shared_address(value: &Dynamic) -> Option<usize> {
    let content = value.is_shared().then(|| value.read_lock::<Dynamic>())??;
    Some(std::ptr::from_ref::<Dynamic>(&content).addr())
}

/// Visits an array's items, a map's values or a closure's captured variables.
pub fn visit_children(value: &Dynamic, visit: &mut dyn FnMut(&Dynamic)) {
    if let Some(array) = value.read_lock::<Array>() {
        array.iter().for_each(visit);
    } else if let Some(map) = value.read_lock::<Map>() {
        map.values().for_each(visit);
    } else if let Some(function) = value.read_lock::<FnPtr>() {
        function.iter_curry().for_each(visit);
    }
}
