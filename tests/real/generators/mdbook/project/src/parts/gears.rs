struct Gear(u32);

// ANCHOR: ratio
fn ratio(driver: Gear, driven: Gear) -> f32 {
    driver.0 as f32 / driven.0 as f32
}
// ANCHOR_END: ratio

// ANCHOR: nothing
// ANCHOR_END: nothing
