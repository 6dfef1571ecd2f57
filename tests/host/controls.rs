//! The buttons that work in every exhibit.

use crate::common::{Host, Machine, exhibits, restless};
use bestiary::stage::FIELD;
use bestiary_brains::Vec2;
use bestiary_console::gpu::Video;
use bestiary_console::pad::{Buttons, Pad, Stick};

fn hash_after_play(host: &mut Host, frames: usize) -> u32 {
    restless(3).take(frames).for_each(|buttons| host.hold(buttons, 1));
    let hash = host.pause();
    host.press(Buttons::START);
    hash
}

#[test]
fn an_exhibit_plays_the_same_whatever_the_route_and_whatever_is_shown() {
    let mut veteran = Host::new(Video::Ntsc);
    veteran.press(Buttons::TRIANGLE | Buttons::SELECT);
    for (chapter, exhibit, name) in exhibits().into_iter().rev() {
        let mut fresh = Host::new(Video::Ntsc);
        fresh.visit(chapter, exhibit);
        veteran.visit(chapter, exhibit);
        let first = hash_after_play(&mut veteran, 400);
        assert_eq!(first, hash_after_play(&mut fresh, 400), "{name}");
        veteran.visit(chapter, exhibit);
        assert_eq!(first, hash_after_play(&mut veteran, 400), "{name}, again");
        veteran.visit(chapter, exhibit);
        assert_ne!(first, hash_after_play(&mut veteran, 401), "{name}, a tick later");
    }
}

#[test]
fn watching_another_enemy_does_not_disturb_play() {
    // In the first exhibit, Circle is part of the game.
    for (chapter, exhibit, name) in exhibits().into_iter().skip(1) {
        let hashes = [Buttons::NONE, Buttons::CIRCLE].map(|button| {
            let mut host = Host::new(Video::Ntsc);
            host.visit(chapter, exhibit);
            for _ in 0..5 {
                host.press(button);
                host.wait(30);
            }
            host.pause()
        });
        assert_eq!(hashes[0], hashes[1], "{name}");
    }
}

#[test]
fn the_player_moves_two_pixels_a_tick_from_either_socket_and_stays_in_the_field() {
    let mut host = Host::new(Video::Ntsc);
    let (x, y) = host.probe().player;
    host.hold(Buttons::RIGHT | Buttons::UP, 10);
    (0..5).for_each(|_| host.frame_with([Buttons::NONE, Buttons::DOWN]));
    assert_eq!(host.probe().player, (x + 20, y - 10));
    host.hold(Buttons::LEFT | Buttons::DOWN, 200);
    let (x, y) = host.probe().player;
    assert_eq!(Vec2::whole(x - 8, y + 8), Vec2::new(FIELD.min.x, FIELD.max.y));
}

#[test]
fn a_half_tilted_stick_walks_at_half_speed() {
    let mut host = Host::new(Video::Ntsc);
    let (x, y) = host.probe().player;
    for _ in 0..20 {
        host.game.sense([
            Pad { connected: true, left_stick: Stick { x: 127, y: -64 }, ..Pad::default() },
            Pad::default(),
        ]);
        host.game.advance(&Default::default());
    }
    assert_eq!(host.probe().player, (x + 40, y - 20));
}

#[test]
fn a_tap_between_two_frames_is_not_lost() {
    let mut host = Host::new(Video::Ntsc);
    host.game
        .sense([Pad { connected: true, buttons: Buttons::R1, ..Pad::default() }, Pad::default()]);
    host.wait(1);
    assert_eq!(host.place(), (0, 1));
}

#[test]
fn pal_plays_the_same_classics_in_five_frames_for_six() {
    for exhibit in 0..7 {
        let hashes = [(Video::Ntsc, 599), (Video::Pal, 499)].map(|(video, frames)| {
            let mut host = Host::new(video);
            host.visit(0, exhibit);
            host.wait(frames);
            (host.pause(), host.probe().ticks)
        });
        assert_eq!((hashes[0], hashes[1].1), (hashes[1], 600));
    }
}

#[test]
fn select_switches_the_video_mode_only_when_held_from_power_on() {
    let mut host = Host::new(Video::Ntsc);
    host.hold(Buttons::SELECT, 30);
    host.press(Buttons::SELECT);
    assert_eq!(host.game.video(), Video::Pal);
}
