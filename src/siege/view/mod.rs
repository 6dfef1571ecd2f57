//! Draws the Siege.

mod cards;
mod creatures;
mod field;
mod status;
mod xray;

use super::battle::{Battle, Outcome};
use super::defender::Life;
use super::{Phase, Siege};
use crate::exhibit::Scene;
use crate::hud::{self, Hint, Place};
use crate::save::Record;
use crate::stage::palette::SHADE;
use crate::stage::{Canvas, FIELD_BOTTOM, text};
use bestiary_console::gpu::WIDTH;
use bestiary_console::pad::Buttons;

/// What the chapter shows besides the battle.
pub(crate) struct Overlay<'a> {
    pub place: &'a Place,
    pub record: &'a Record,
    /// What last happened with the memory card.
    pub card: &'a str,
    pub shows_xray: bool,
}

impl Siege {
    pub fn draw(&self, battle: &Battle, scene: &Scene, overlay: &Overlay, canvas: &mut Canvas) {
        let (arena, is_live) = (battle.world.arena(), self.phase == Phase::Fighting);
        let tremor = if self.pause.is_some() { (0, 0) } else { scene.effects.tremor() };
        canvas.enter_field(arena.floor, 0, tremor, overlay.shows_xray);
        field::draw_ground(battle, self.phase, scene, canvas);
        creatures::draw(battle, is_live, scene, canvas);
        field::draw_shots(&battle.world, scene, canvas);
        scene.effects.draw(canvas);
        if overlay.shows_xray {
            xray::draw(battle, canvas);
        }
        if is_live && self.pause.is_none() {
            field::draw_offers(&battle.world, scene, canvas);
            status::draw_alerts(battle, scene, canvas);
        }
        canvas.leave_field();

        hud::title(canvas, arena.name, false, overlay.place);
        match (self.phase, overlay.shows_xray) {
            (Phase::Briefing, false) => hud::subtitle(canvas, arena.idea),
            (Phase::Briefing, true) => hud::legend(canvas, xray::LEGEND, hud::SUBTITLE_TOP),
            _ => status::draw_line(battle, self.connected, scene, canvas),
        }
        if overlay.shows_xray && self.phase != Phase::Briefing {
            canvas.rectangle((0, FIELD_BOTTOM - 11), (WIDTH, 11), SHADE);
            hud::legend(canvas, xray::LEGEND, FIELD_BOTTOM - 10);
        }
        hud::bottom_band(canvas);
        self.draw_card(battle, overlay, canvas);
        self.draw_hints(battle, overlay.shows_xray, canvas);
    }

    fn draw_card(&self, battle: &Battle, overlay: &Overlay, canvas: &mut Canvas) {
        let unplugged = self.unplugged(battle).filter(|_| self.phase == Phase::Fighting);
        match (&self.pause, unplugged, self.phase) {
            // With no pad at all, the game says so itself.
            _ if self.connected == [false; 2] => {}
            (Some(pause), ..) if pause.leaving.is_some() => {
                hud::notice(canvas, "Leave this battle? It will be lost.")
            }
            (Some(pause), ..) => cards::pause(pause, unplugged, overlay, canvas),
            (None, _, Phase::Briefing) => cards::briefing(battle, overlay, canvas),
            (None, _, Phase::Over(outcome)) if self.shows_result() => {
                cards::result(battle, outcome, self.is_best_score, overlay, canvas)
            }
            _ => {}
        }
    }

    fn draw_hints(&self, battle: &Battle, shows_xray: bool, canvas: &mut Canvas) {
        let (cross, square, circle) = (Buttons::CROSS, Buttons::SQUARE, Buttons::CIRCLE);
        match (&self.pause, self.phase) {
            (Some(pause), _) if pause.leaving.is_some() => {
                hud::hints(canvas, 0, [Hint::new(cross, "Leave"), Hint::new(circle, "Stay")])
            }
            (Some(pause), _) => {
                let is_command = pause.cursor < super::pause::COMMANDS.len();
                let act = if is_command {
                    Hint::new(cross, "Do it")
                } else {
                    Hint::new(Buttons::LEFT, "Set")
                };
                hud::hints(canvas, 0, [Hint::new(Buttons::UP, "Pick"), act]);
            }
            (None, Phase::Briefing) => hud::hints(
                canvas,
                0,
                [Hint::new(cross, "Begin the siege"), Hint::new(Buttons::LEFT, "Difficulty")],
            ),
            (None, Phase::Fighting) => {
                let joined =
                    battle.world.defenders.iter().find(|player| player.life != Life::Absent);
                let blueprint = joined.unwrap_or(&battle.world.defenders[0]).blueprint;
                let plan = text!("{} {}", blueprint.name(), blueprint.price());
                let (walk, fire) =
                    (Hint::new(Buttons::UP | Buttons::LEFT, "Move"), Hint::new(cross, "Fire"));
                hud::hints(
                    canvas,
                    0,
                    [
                        walk,
                        fire,
                        Hint::new(circle, "Build, sell"),
                        Hint::new(square, "Choose").showing(&plan),
                    ],
                );
            }
            (None, Phase::Over(_)) if !self.shows_result() => {}
            (None, Phase::Over(Outcome::Won)) => hud::hints(
                canvas,
                0,
                [Hint::new(cross, "Next arena"), Hint::new(square, "Play again")],
            ),
            (None, Phase::Over(Outcome::Lost)) => hud::hints(
                canvas,
                0,
                [Hint::new(cross, "Try again"), Hint::new(square, "Briefing")],
            ),
        }
        let (turn_to, start) = match (&self.pause, self.phase) {
            (Some(_), _) => (Some("Arena"), "Go on"),
            (None, Phase::Fighting) => (None, "Pause"),
            (None, _) => (Some("Arena"), "Options"),
        };
        hud::common_hints(canvas, turn_to, start, shows_xray);
    }
}
