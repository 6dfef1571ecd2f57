//! The threat list's rules at their edges, and against a list kept in floats.

use crate::common;
use crate::extremes;

use bestiary_brains::threat::{Decision, Goal, Lure, LureKind, Params, ThreatList};
use bestiary_brains::{Fixed, Id, Rng, Vec2, whole};
use proptest::prelude::*;

const PARAMS: Params = Params::DEFAULT;
const NEAR: Vec2 = Vec2::whole(24, 0);
const FAR: Vec2 = Vec2::whole(24, 1);
const A: Id = Id::new(0);
const B: Id = Id::new(1);
const C: Id = Id::new(2);

/// Decides with no time passing and every foe at one place.
fn decide<const N: usize>(list: &mut ThreatList<N>, place: Vec2, lures: &[Lure]) -> Decision {
    list.think(&PARAMS, 0, Vec2::ZERO, |_| Some(place), lures.iter().copied())
}

fn fighting<const N: usize>(id: Id, harm: i32) -> ThreatList<N> {
    let mut list = ThreatList::new();
    list.hurt(id, whole(harm));
    assert_eq!(decide(&mut list, NEAR, &[]).goal, Goal::Fight(id));
    list
}

fn threat_of<const N: usize>(list: &ThreatList<N>, id: Id) -> Option<f64> {
    list.foes().iter().find(|foe| foe.id == id).map(|foe| foe.threat.to_num())
}

fn lure(kind: LureKind, slot: u16, need: f64) -> Lure {
    Lure { kind, id: Id::new(slot), position: FAR, need: Fixed::from_num(need) }
}

#[test]
fn it_turns_past_110_percent_in_reach_and_130_out_of_it_to_the_last_bit() {
    for (place, edge) in [(NEAR, 110), (FAR, 130)] {
        let mut list = fighting::<4>(A, 100);
        list.hurt(B, whole(edge));
        let held = decide(&mut list, place, &[]);
        assert_eq!((held.goal, held.has_changed), (Goal::Fight(A), false));
        assert_eq!((held.near_bar, held.far_bar), (whole(110), whole(130)));
        list.hurt(B, Fixed::DELTA);
        let turned = decide(&mut list, place, &[]);
        assert_eq!(
            (turned.goal, turned.has_changed, turned.position),
            (Goal::Fight(B), true, place)
        );
    }
}

#[test]
fn a_near_foe_over_its_bar_beats_a_worse_far_one_under_its_own() {
    let mut list = fighting::<4>(A, 100);
    list.hurt(B, whole(125));
    list.hurt(C, whole(115));
    let locate = |id| Some(if id == C { NEAR } else { FAR });
    assert_eq!(list.think(&PARAMS, 0, Vec2::ZERO, locate, []).goal, Goal::Fight(C));
}

#[test]
fn two_equal_attackers_cause_no_thrashing() {
    let turns = |params: &Params, period: u32, place| {
        let mut list = ThreatList::<4>::new();
        let turned = |tick: &u32| {
            if tick % (period / 2) == 0 {
                list.hurt(if tick % period == 0 { A } else { B }, whole(10));
            }
            list.think(params, 1, Vec2::ZERO, |_| Some(place), []).has_changed
        };
        (0..6000).filter(turned).count() - 1
    };
    for period in [2, 20, 60, 120] {
        assert_eq!([NEAR, FAR].map(|place| turns(&PARAMS, period, place)), [0, 0]);
    }
    let unguarded = turns(&Params { near_margin: 0, ..PARAMS }, 60, NEAR);
    println!("in 100 s of blows by turns: 0 changes of target, or {unguarded} with no margin");
    assert_eq!(unguarded, 199, "with no margin, every blow turns it");
}

#[test]
fn threat_halves_in_a_half_life_however_seldom_it_thinks() {
    for (half_life, elapsed) in [(600, 1), (600, 8), (600, 599), (30, 1), (30, 75), (60_000, 1)] {
        let (params, mut list) = (Params { half_life, ..PARAMS }, fighting::<1>(A, 1000));
        for call in 1..=1200 / elapsed {
            list.think(&params, elapsed, Vec2::ZERO, |_| Some(FAR), []);
            let expected = 1000.0 * libm::exp2(-f64::from(call * elapsed) / f64::from(half_life));
            let error = (threat_of(&list, A).unwrap() - expected).abs();
            assert!(error < 0.3, "{error} out, half-life {half_life}, every {elapsed} ticks");
        }
    }
    let mut list = fighting::<1>(A, 1000);
    list.think(&Params { half_life: 0, ..PARAMS }, u16::MAX, Vec2::ZERO, |_| Some(FAR), []);
    assert_eq!(threat_of(&list, A), Some(1000.0));
}

#[test]
fn being_seen_is_a_small_threat_that_does_not_add_up() {
    let mut list = ThreatList::<4>::new();
    assert_eq!(decide(&mut list, FAR, &[]).goal, Goal::Idle);
    (0..100).for_each(|_| list.see(&PARAMS, A));
    assert_eq!(
        (decide(&mut list, FAR, &[]).goal, threat_of(&list, A)),
        (Goal::Fight(A), Some(2.0))
    );
    list.hurt(B, whole(5));
    list.see(&PARAMS, B);
    assert_eq!(
        (decide(&mut list, FAR, &[]).goal, threat_of(&list, B)),
        (Goal::Fight(B), Some(5.0))
    );
}

#[test]
fn a_full_list_drops_the_least() {
    let mut list = fighting::<3>(A, 50);
    list.hurt(B, whole(10));
    list.hurt(C, whole(20));
    let (feeble, fierce) = (Id::new(3), Id::new(4));
    list.hurt(feeble, whole(5));
    list.hurt(fierce, whole(15));
    let threats = [A, B, C, feeble, fierce].map(|id| threat_of(&list, id));
    assert_eq!(threats, [Some(50.0), None, Some(20.0), None, Some(15.0)]);
}

#[test]
fn a_full_list_keeps_the_present_target() {
    let mut list = fighting::<2>(A, 100);
    list.hurt(B, whole(102));
    list.hurt(C, whole(104));
    assert_eq!((decide(&mut list, NEAR, &[]).goal, threat_of(&list, B)), (Goal::Fight(A), None));
}

#[test]
fn the_dead_and_the_unreachable_are_dropped_and_the_next_worst_attacked() {
    let mut list = fighting::<4>(A, 100);
    list.hurt(B, whole(5));
    list.hurt(C, whole(6));
    let decision = list.think(&PARAMS, 0, Vec2::ZERO, |id| (id != A).then_some(FAR), []);
    assert_eq!((decision.goal, threat_of(&list, A)), (Goal::Fight(C), None));
    let decision = list.think(&PARAMS, 0, NEAR, |_| None, []);
    assert_eq!((decision.goal, decision.position, list.foes().len()), (Goal::Idle, NEAR, 0));
}

#[test]
fn a_dead_targets_reused_slot_inherits_nothing() {
    let mut list = fighting::<4>(A, 100);
    list.hurt(B, whole(5));
    // The slot is filled again before the monster has had a chance to think.
    let slots = [A.next(), B];
    list.see(&PARAMS, slots[0]);
    let locate = |id: Id| (slots[usize::from(id.slot())] == id).then_some(NEAR);
    assert_eq!(list.think(&PARAMS, 0, Vec2::ZERO, locate, []).goal, Goal::Fight(B));
    assert_eq!([A, slots[0]].map(|id| threat_of(&list, id)), [None, Some(2.0)]);
}

#[test]
fn an_id_keeps_its_slot_through_every_generation() {
    let last = (0..u16::MAX).fold(Id::new(u16::MAX), |id, _| id.next());
    assert_eq!((last.slot(), last.generation()), (u16::MAX, u16::MAX));
    assert_eq!(last.next(), Id::new(u16::MAX));
}

#[test]
fn friends_items_and_power_ups_are_weighed_against_fighting() {
    for (kind, worth) in
        [(LureKind::Friend, 8.0), (LureKind::Item, 60.0), (LureKind::PowerUp, 40.0)]
    {
        for (harm, need) in (1..60).flat_map(|harm| [(harm, 1.0), (harm, 0.5), (harm, 0.0)]) {
            let goal = decide(&mut fighting::<4>(A, harm), FAR, &[lure(kind, 7, need)]).goal;
            let tempted = worth * need > f64::from(harm) * 1.3;
            assert_eq!(goal, if tempted { Goal::Visit(kind, Id::new(7)) } else { Goal::Fight(A) });
        }
    }
}

#[test]
fn a_lure_holds_it_by_the_same_rule_and_the_grudge_outlasts_the_lure() {
    let mut list = fighting::<4>(A, 10);
    let (first, better) = (lure(LureKind::Item, 0, 0.5), lure(LureKind::Item, 1, 0.6));
    let visit = Goal::Visit(LureKind::Item, first.id);
    assert_eq!(decide(&mut list, NEAR, &[first]).goal, visit);
    list.hurt(A, whole(23));
    assert_eq!((decide(&mut list, NEAR, &[better, first]).goal, list.target()), (visit, Some(A)));
    assert_eq!(decide(&mut list.clone(), NEAR, &[]).goal, Goal::Fight(A));
    list.hurt(A, Fixed::DELTA);
    assert_eq!(decide(&mut list, NEAR, &[first]).goal, Goal::Fight(A));
}

#[test]
fn over_random_fights_it_attacks_whom_a_float_list_would() {
    let (mut rng, mut list) = (Rng::new(5), ThreatList::<5>::new());
    let (mut floats, mut target, mut turns) = ([None::<f64>; 5], None::<usize>, 0);
    for _ in 0..50_000 {
        let (attacker, harm, elapsed) = (rng.below(5), rng.below(200) + 1, rng.below(90));
        let (dead, near) = (rng.below(200) as usize, rng.below(32));
        let is_near = |slot: usize| near >> slot & 1 == 1;
        list.hurt(Id::new(attacker as u16), Fixed::from_num(harm));
        let place = |slot| (slot != dead).then_some(if is_near(slot) { NEAR } else { FAR });
        list.think(&PARAMS, elapsed as u16, Vec2::ZERO, |id| place(id.slot().into()), []);

        *floats[attacker as usize].get_or_insert(0.0) += f64::from(harm);
        for (slot, threat) in floats.iter_mut().enumerate() {
            *threat = threat
                .filter(|_| slot != dead)
                .map(|t| t * 0.5_f64.powf(f64::from(elapsed) / 600.0));
        }
        // A rounding error may settle a dead heat either way.
        let chosen = list.target().map(|id| usize::from(id.slot()));
        let present = target.and_then(|slot| floats[slot]).unwrap_or(0.0);
        let winner = |favour: f64| {
            let weight =
                |slot| Some(floats[slot]? + if Some(slot) == chosen { favour } else { -favour });
            let clears = |&slot: &usize| {
                weight(slot) > Some(present * if is_near(slot) { 1.1 } else { 1.3 })
            };
            (0..5).filter(clears).max_by(|&a, &b| weight(a).partial_cmp(&weight(b)).unwrap())
        };
        assert_eq!(chosen, winner(0.02).or(target.filter(|&slot| slot != dead)));
        turns += usize::from(chosen != target);
        target = chosen;
    }
    assert!(turns > 1000, "only {turns} turns were tried");
}

#[test]
fn any_input_leaves_threats_in_range() {
    let ticks = prop_oneof![any::<u16>(), 0..3_u16, Just(u16::MAX)];
    let inputs = (prop::array::uniform7(extremes::number()), prop::array::uniform4(ticks));
    let check = |(numbers, ticks): ([Fixed; 7], [u16; 4])| {
        let [sighting, reach, item, harm, need, x, y] = numbers;
        let [half_life, near_margin, far_margin, elapsed] = ticks;
        let params = Params { sighting, half_life, reach, near_margin, far_margin, item, ..PARAMS };
        let (mut list, mut none, place) =
            (ThreatList::<2>::new(), ThreatList::<0>::new(), Vec2::new(x, y));
        for id in [A, B, A, C] {
            list.see(&params, id);
            list.hurt(id, harm);
            none.hurt(id, harm);
            let lure = Lure { kind: LureKind::Item, id, position: place, need };
            let decision = list.think(&params, elapsed, -place, |_| Some(place), [lure]);
            prop_assert!(list.foes().iter().all(|foe| foe.threat >= 0) && none.foes().is_empty());
            prop_assert!(decision.goal != Goal::Idle && decision.near_bar >= 0);
        }
        Ok(())
    };
    common::seeded(5000).run(&inputs, check).unwrap();
}
