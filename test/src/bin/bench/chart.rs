//! A bar chart in SVG.

const LABEL_WIDTH: usize = 440;
const BAR_WIDTH: usize = 320;
const MARGIN: usize = 56;
const LINE_HEIGHT: usize = 22;

/// The label holds nothing that XML would have to escape.
pub struct Bar {
    pub label: String,
    pub ratio: f64,
}

pub fn draw(bars: &[Bar]) -> String {
    let scale = BAR_WIDTH as f64 / bars.iter().map(|bar| bar.ratio).fold(1.0, f64::max);
    let (width, height) = (LABEL_WIDTH + BAR_WIDTH + MARGIN, (bars.len() + 2) * LINE_HEIGHT);
    let draw_bar = |(line, Bar { label, ratio }): (usize, &Bar)| {
        let (baseline, length) = (line * LINE_HEIGHT, (ratio * scale).round() as usize);
        let (top, label_end, figure_start) = (baseline - 13, LABEL_WIDTH - 8, LABEL_WIDTH + length + 6);
        format!(
            "<text x='{label_end}' y='{baseline}' text-anchor='end'>{label}</text>\
             <rect x='{LABEL_WIDTH}' y='{top}' width='{length}' height='16' fill='#2f6fb0'/>\
             <text x='{figure_start}' y='{baseline}'>{ratio:.1}x</text>\n"
        )
    };
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='12'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='{LABEL_WIDTH}' y='{LINE_HEIGHT}' font-weight='bold'>Times as fast as the peer</text>\n{}</svg>\n",
        String::from_iter((2..).zip(bars).map(draw_bar))
    )
}
