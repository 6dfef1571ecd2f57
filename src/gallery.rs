//! Runs an exhibit: its ticks, its variants, the lab and the picture.

use crate::audio::Sound;
use crate::controls::Input;
use crate::digest::Digest;
use crate::exhibit::{AnyExhibit, Scene};
use crate::fitting::Fitting;
use crate::hud::{self, Hint, Place};
use crate::lab::{Lab, Order};
use crate::options::Options;
use crate::pace::Pace;
use crate::stage::{Canvas, layers};
use bestiary_brains::Fixed;
use bestiary_console::gpu::BatchMemory;
use bestiary_console::pad::Buttons;

#[derive(Default)]
pub struct Gallery {
    lab: Lab,
    pace: Pace,
    digest: Digest,
    /// Input from frames of slow motion that had no tick.
    unseen: Input,
    frame: u32,
    /// How many ticks' worth a crowd has yet to move in this frame.
    stride: Fixed,
    fitting: Fitting,
}

impl Gallery {
    /// Opens an exhibit, the same way whatever came before.
    pub fn enter(&mut self, exhibit: &mut dyn AnyExhibit, scene: &mut Scene) {
        (scene.seed, scene.variant, scene.watched) = (Scene::SEED, exhibit.first_variant(), 0);
        self.lab.reset();
        self.restart(exhibit, scene);
    }

    fn restart(&mut self, exhibit: &mut dyn AnyExhibit, scene: &mut Scene) {
        (self.pace, self.digest, self.unseen, self.stride, self.fitting) = Default::default();
        exhibit.start(scene);
    }

    pub fn advance(
        &mut self,
        exhibit: &mut dyn AnyExhibit,
        scene: &mut Scene,
        options: &mut Options,
        input: Input,
        has_missed: bool,
    ) {
        self.frame = self.frame.wrapping_add(1);
        scene.watched = scene.watched.wrapping_add(input.is_pressed(Buttons::CIRCLE).into());
        let order = self.lab.operate(exhibit, scene, options, input, self.frame);
        let order = order.or_else(|| self.next_variant(exhibit, scene, input));
        // The lab has the pad, but for Circle, which some exhibits need held.
        let input = if self.lab.is_open() { input.only(Buttons::CIRCLE) } else { input };

        match order {
            Some(Order::Restart) => self.restart(exhibit, scene),
            Some(Order::Step) => self.tick(exhibit, scene, input, Fixed::ONE),
            Some(Order::Rehash) => self.digest = Digest::default(),
            Some(Order::Fill) => self.fitting.search(),
            None => {}
        }
        if self.lab.is_open() {
            self.fitting = Fitting::default();
        } else {
            self.fitting.follow(exhibit, has_missed, &mut scene.effects);
        }
        if self.lab.is_paused() {
            (self.pace, scene.blend) = (Pace::default(), Fixed::ONE);
            if order.is_none() {
                self.digest.pass(|digest| hash(exhibit, scene, digest));
            }
        } else if order != Some(Order::Restart) {
            self.play(exhibit, scene, options, input);
        }
    }

    fn next_variant(
        &self,
        exhibit: &dyn AnyExhibit,
        scene: &mut Scene,
        input: Input,
    ) -> Option<Order> {
        let variants = &exhibit.plaque().variants;
        if self.lab.is_open() || !input.is_pressed(Buttons::SQUARE) || variants.options.is_empty() {
            return None;
        }
        scene.variant = hud::wrapped(scene.variant, 1, variants.options.len());
        scene.effects.chime(Sound::Confirm);
        variants.restarts.then_some(Order::Restart)
    }

    fn play(
        &mut self,
        exhibit: &mut dyn AnyExhibit,
        scene: &mut Scene,
        options: &Options,
        input: Input,
    ) {
        let halvings = self.lab.halvings();
        self.digest = Digest::default();
        self.unseen = input.after(self.unseen);
        for tick in 0..self.pace.ticks_due(options.video, halvings) {
            self.tick(exhibit, scene, self.unseen, Pace::stride(options.video, halvings, tick));
            self.unseen = self.unseen.continued();
        }
        scene.blend = self.pace.blend();
    }

    fn tick(
        &mut self,
        exhibit: &mut dyn AnyExhibit,
        scene: &mut Scene,
        input: Input,
        stride: Fixed,
    ) {
        self.digest = Digest::default();
        scene.begin_tick(input, stride);
        exhibit.step(scene);
        self.stride = self.stride.max(stride);
    }

    /// Moves a crowd by the ticks of this frame, and writes its sprites.
    pub fn move_crowd(
        &mut self,
        exhibit: &mut dyn AnyExhibit,
        scene: &mut Scene,
        batch: BatchMemory,
    ) {
        scene.stride = core::mem::take(&mut self.stride);
        exhibit.move_crowd(scene, batch);
    }

    /// The state's hash while paused; 0 otherwise, and until it is ready.
    pub fn hash(&self) -> u32 {
        self.digest.value()
    }

    pub fn draw(
        &self,
        exhibit: &dyn AnyExhibit,
        scene: &Scene,
        options: &Options,
        place: &Place,
        shows_xray: bool,
        canvas: &mut Canvas,
    ) {
        let plaque = exhibit.plaque();
        let tremor = if self.lab.is_paused() { (0, 0) } else { scene.effects.tremor() };
        canvas.enter_field(plaque.backdrop, self.lab.lift(), tremor, shows_xray);
        exhibit.draw(scene, canvas);
        scene.player.draw(
            scene.between(scene.player.before, scene.player.position),
            scene.tick,
            canvas,
        );
        scene.effects.draw(canvas);
        if shows_xray {
            exhibit.xray(scene, canvas);
        }
        canvas.leave_field();

        if self.lab.lift() > 0 {
            return self.lab.draw(exhibit, scene, options, shows_xray, canvas);
        }
        let key = hud::key(scene.variant, [false, shows_xray, exhibit.is_modified()]);
        canvas
            .kept(layers::HUD, key, |canvas| draw_bands(exhibit, scene, place, shows_xray, canvas));
        self.fitting.draw(exhibit, canvas);
    }
}

fn draw_bands(
    exhibit: &dyn AnyExhibit,
    scene: &Scene,
    place: &Place,
    shows_xray: bool,
    canvas: &mut Canvas,
) {
    let plaque = exhibit.plaque();
    hud::title(canvas, plaque.name, exhibit.is_modified(), place);
    if shows_xray {
        hud::legend(canvas, plaque.legend, hud::SUBTITLE_TOP);
    } else {
        hud::subtitle(canvas, plaque.idea);
    }
    let variants = &plaque.variants;
    let variant = variants.options.get(scene.variant);
    let own = [
        Some(Hint::new(Buttons::UP | Buttons::LEFT, "Move")),
        plaque.cross.map(|action| Hint::new(Buttons::CROSS, action)),
        plaque.circle.map(|action| Hint::new(Buttons::CIRCLE, action)),
        variant.map(|option| Hint::new(Buttons::SQUARE, variants.name).showing(option)),
    ];
    hud::bottom_band(canvas);
    hud::hints(canvas, 0, own.into_iter().flatten());
    hud::common_hints(canvas, Some("Enemy"), "Lab", shows_xray);
}

fn hash(exhibit: &dyn AnyExhibit, scene: &Scene, digest: &mut Digest) {
    let census = exhibit.census();
    digest.add((scene.tick, scene.rng, scene.variant as u32, census.count, census.first));
    digest.add((scene.player.position, scene.player.facing, scene.player.wounds));
    exhibit.digest(scene, digest);
}
