// Themes that color a cell by its age, and leave a fading trail where one has died.

defineTheme("embers", #{
    board: "#ffe680 on black",
    ages: fade([255, 255, 255], [255, 220, 60], 4) + fade([255, 220, 60], [230, 130, 20], 28),
    trails: fade([120, 20, 20], [0, 0, 0], 24),
});

defineTheme("glacier", #{
    board: "bright cyan on #000018",
    ages: fade([255, 255, 255], [90, 240, 255], 4) + fade([90, 240, 255], [60, 220, 140], 28),
    trails: fade([20, 50, 170], [0, 0, 24], 48),
});

// So many colors, from the first towards the second.
private fn fade(from, to, count) {
    let colors = [];
    for step in 0..count {
        let rgb = 1;
        for channel in 0..3 { rgb = rgb * 256 + from[channel] + (to[channel] - from[channel]) * step / count; }
        colors.push("#" + to_hex(rgb).sub_string(1));
    }
    colors
}
