// What `control.rhai` imports.

export const OFFSET = 4;

private fn atLeast(value, low) { if value < low { low } else { value } }
fn clamp(value, low, high) { min(atLeast(value, low), high) }
