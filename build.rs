//! Compiles the editable sources in `assets/` into the console's formats.

fn main() -> anyhow::Result<()> {
    bestiary_assets::art::compile("assets/art")?;
    bestiary_assets::icon::compile("assets/card_icon.png")?;
    bestiary_assets::sound::compile("assets/sound")?;
    Ok(())
}
