//! The board's rules, one by one and over random histories.

use bestiary_brains::yell::{Board, Error, Event, Feats, Params, Plight, Posted, Situation, Yell};
use bestiary_brains::{Fixed, Id, Rng, Vec2, whole};

const PARAMS: Params = Params::DEFAULT;
const HERE: Vec2 = Vec2::ZERO;
const ALL: Feats = Feats::HEALER.union(Feats::GUARD).union(Feats::BREAKER);
const OWNER: Id = Id::new(0);
const HELPER: Id = Id::new(10);
const SECOND: Id = Id::new(11);

/// A board on which monster n has yelled the nth event, and nobody has scanned.
fn board_of<const N: usize>(events: &[Event]) -> Board<N> {
    let mut board = Board::new();
    for (slot, &event) in (0..).zip(events) {
        assert_eq!(board.yell(&PARAMS, Id::new(slot), event, HERE), Ok(Posted::New));
    }
    board
}

/// Whose yell the monster has after a scan.
fn scan<const N: usize>(board: &mut Board<N>, id: Id, feats: Feats) -> Option<u16> {
    board.think(&PARAMS, id, feats, HERE).goal.map(|yell| yell.owner.slot())
}

fn owners<const N: usize>(board: &Board<N>) -> Vec<u16> {
    board.yells().iter().map(|yell| yell.owner.slot()).collect()
}

#[test]
fn each_situation_is_answered_by_its_feat_alone() {
    let rows = [
        (Event::HALF_HEALTH, "heal me", Feats::HEALER),
        (Event::OUTNUMBERED, "help", Feats::GUARD),
        (Event::WALLED_OFF, "break this", Feats::BREAKER),
    ];
    for (event, cry, needed) in rows {
        for feats in [Feats::NONE, Feats::HEALER, Feats::GUARD, Feats::BREAKER] {
            let goal = board_of::<4>(&[event]).think(&PARAMS, HELPER, feats, HERE).goal;
            assert_eq!(goal.map(|yell| yell.situation.cry), (feats == needed).then_some(cry));
        }
    }
}

#[test]
fn the_events_are_half_health_more_foes_than_its_side_and_no_way_through() {
    let holds = |health, friends, foes, is_walled_off| {
        let events = Plight { health, full_health: 40, friends, foes, is_walled_off }.events();
        events.into_iter().filter(|(_, holds)| *holds).map(|(event, _)| event).collect::<Vec<_>>()
    };
    assert_eq!(holds(21, 1, 2, false), []);
    assert_eq!(holds(20, 0, 1, false), [Event::HALF_HEALTH]);
    assert_eq!(holds(40, 1, 3, false), [Event::OUTNUMBERED]);
    assert_eq!(holds(40, u16::MAX, u16::MAX, true), [Event::WALLED_OFF]);
}

#[test]
fn a_yell_has_one_helper_and_never_its_owner() {
    let mut board = board_of::<4>(&[Event::HALF_HEALTH]);
    assert_eq!(scan(&mut board, OWNER, ALL), None);
    assert!(board.think(&PARAMS, HELPER, ALL, HERE).has_accepted);
    assert_eq!(scan(&mut board, SECOND, ALL), None);
    let again = board.think(&PARAMS, HELPER, ALL, HERE);
    assert_eq!((again.has_accepted, again.goal), (false, Some(board.yells()[0])));
}

#[test]
fn a_scan_takes_the_most_urgent_yell_in_earshot_and_the_nearest_of_those() {
    let mut board = board_of::<4>(&[Event::WALLED_OFF]);
    for (slot, x) in [(1, 101), (2, 100), (3, -40)] {
        board.yell(&PARAMS, Id::new(slot), Event::HALF_HEALTH, Vec2::whole(x, 0)).unwrap();
    }
    let params = Params { earshot: whole(100), ..PARAMS };
    let taken = [10, 11, 12, 13].map(|slot| board.think(&params, Id::new(slot), ALL, HERE).goal);
    assert_eq!(taken.map(|goal| Some(goal?.owner.slot())), [Some(3), Some(2), Some(0), None]);
}

#[test]
fn a_yell_ends_when_it_is_answered_withdrawn_or_its_owner_dies() {
    let endings: [fn(&mut Board<4>); 3] = [
        |board| assert_eq!(board.answer(HELPER).map(|yell| yell.owner), Some(OWNER)),
        |board| board.withdraw(OWNER, Event::HALF_HEALTH),
        |board| board.tick(|id| id != OWNER),
    ];
    for end in endings {
        let mut board = board_of(&[Event::HALF_HEALTH, Event::WALLED_OFF]);
        assert_eq!((scan(&mut board, HELPER, ALL), board.answer(SECOND)), (Some(0), None));
        end(&mut board);
        assert_eq!((owners(&board), board.goal(HELPER)), (vec![1], None));
        assert_eq!(scan(&mut board, HELPER, ALL), Some(1));
    }
}

#[test]
fn yelling_again_moves_a_yell_but_it_still_expires_on_time() {
    let mut board = board_of::<4>(&[Event::HALF_HEALTH]);
    scan(&mut board, HELPER, ALL);
    for tick in 0..360 {
        let position = Vec2::whole(tick, 0);
        assert_eq!(board.yell(&PARAMS, OWNER, Event::HALF_HEALTH, position), Ok(Posted::Repeated));
        assert_eq!(board.goal(HELPER).map(|yell| yell.position), Some(position));
        board.tick(|_| true);
    }
    assert_eq!(board.yells(), []);
}

#[test]
fn a_yell_reopens_when_its_helper_dies_gives_up_or_loses_the_feat() {
    let losses: [fn(&mut Board<4>); 3] = [
        |board| board.tick(|id| id != HELPER),
        |board| board.give_up(HELPER),
        |board| assert_eq!(scan(board, HELPER, Feats::GUARD), None),
    ];
    for lose in losses {
        let mut board = board_of(&[Event::HALF_HEALTH]);
        scan(&mut board, HELPER, ALL);
        assert_eq!(board.goal(HELPER.next()), None, "a reused slot inherits no errand");
        lose(&mut board);
        assert_eq!(scan(&mut board, SECOND, ALL), Some(0));
    }
}

#[test]
fn on_a_full_board_the_least_urgent_gives_way() {
    let mut board = board_of::<3>(&[Event::OUTNUMBERED, Event::WALLED_OFF, Event::WALLED_OFF]);
    assert_eq!(scan(&mut board, HELPER, Feats::BREAKER), Some(1));
    let mut yell = |slot, event| match board.yell(&PARAMS, Id::new(slot), event, HERE)? {
        Posted::Displaced(loser) => Ok(loser.owner.slot()),
        posted => panic!("{posted:?} on a full board"),
    };
    assert_eq!(yell(3, Event::WALLED_OFF), Err(Error::BoardFull));
    // First the one with no helper, then the other of its kind, and only then the more urgent.
    assert_eq!([4, 5, 6].map(|slot| yell(slot, Event::HALF_HEALTH)), [Ok(2), Ok(1), Ok(0)]);
    assert_eq!((owners(&board), board.goal(HELPER)), (vec![4, 5, 6], None));
}

const ON_FIRE: Event = Event::custom(0);
const BUCKET: Feats = Feats::custom::<0>();
const WATER: Situation = Situation { event: ON_FIRE, feats: BUCKET, urgency: 50, cry: "water" };
const TABLE: [Situation; 4] = [Situation::HEAL_ME, Situation::HELP, Situation::BREAK_THIS, WATER];

#[test]
fn a_new_situation_is_one_row_added_from_outside_the_crate() {
    let mut board = board_of::<4>(&[Event::HALF_HEALTH]);
    assert_eq!(board.yell(&PARAMS, SECOND, ON_FIRE, HERE), Err(Error::UnknownEvent));
    let params = Params { situations: &TABLE, ..PARAMS };
    assert_eq!(board.yell(&params, SECOND, ON_FIRE, HERE), Ok(Posted::New));
    assert_eq!(scan(&mut board.clone(), HELPER, ALL), Some(0));
    assert_eq!(scan(&mut board, HELPER, ALL | BUCKET), Some(SECOND.slot()));
    assert_eq!(board.answer(HELPER).map(|yell| yell.situation), Some(WATER));
}

#[test]
fn extreme_parameters_are_safe() {
    let params = Params { lifetime: 0, earshot: Fixed::MIN, ..PARAMS };
    let corner = Vec2::new(Fixed::MAX, Fixed::MIN);
    assert_eq!(
        Board::<0>::new().yell(&params, OWNER, Event::WALLED_OFF, HERE),
        Err(Error::BoardFull)
    );
    let mut board = Board::<1>::new();
    board.yell(&params, OWNER, Event::WALLED_OFF, corner).unwrap();
    assert_eq!(board.think(&params, HELPER, ALL, -corner).goal, None);
    board.tick(|_| true);
    assert_eq!(board.yells(), []);
}

/// A monster as its own game knows it. Bit n of `rows` says that it has the feat of row n.
#[derive(Clone, Copy)]
struct Monster {
    id: Id,
    rows: u32,
    errand: Option<(Id, Event)>,
}

impl Monster {
    fn feats(&self) -> Feats {
        (0..4)
            .filter(|row| self.rows >> row & 1 == 1)
            .fold(Feats::NONE, |all, row| all | TABLE[row].feats)
    }

    fn can_answer(&self, yell: &Yell) -> bool {
        (0..4).any(|row| self.rows >> row & 1 == 1 && TABLE[row].event == yell.situation.event)
    }
}

/// The monsters keep their own record of errands and of standing yells, and the board must agree.
#[test]
fn over_random_histories_no_yell_has_two_helpers_a_stuck_one_or_one_without_the_feat() {
    let params = Params { situations: &TABLE, lifetime: 12, ..PARAMS };
    let (mut answered, mut displaced, mut expired, mut reopened) = (0, 0, 0, 0);
    for seed in 0..200 {
        let (mut rng, mut board, mut now) = (Rng::new(seed), Board::<6>::new(), 0);
        let mut band: Vec<_> = (0..10)
            .map(|slot| Monster { id: Id::new(slot), rows: rng.below(16), errand: None })
            .collect();
        let mut standing: Vec<((Id, Event), u32)> = Vec::new();
        let name = |yell: &Yell| (yell.owner, yell.situation.event);

        for _ in 0..1000 {
            let (slot, event) = (rng.below(10) as usize, TABLE[rng.below(4) as usize].event);
            let (me, position) = (band[slot], Vec2::whole(rng.spread(100), rng.spread(100)));
            let mut ended = None;
            match rng.below(20) {
                0..5 => match board.yell(&params, me.id, event, position) {
                    Ok(Posted::New) => standing.push(((me.id, event), now)),
                    Ok(Posted::Displaced(loser)) => {
                        standing.push(((me.id, event), now));
                        (ended, displaced) = (Some(name(&loser)), displaced + 1);
                    }
                    Ok(_) | Err(_) => {}
                },
                5..11 => {
                    let open = |yell: &Yell| yell.helper.is_none() && yell.owner != me.id;
                    let has_work =
                        board.yells().iter().any(|yell| open(yell) && me.can_answer(yell));
                    let decision = board.think(&params, me.id, me.feats(), position);
                    assert_eq!(decision.has_accepted, has_work && me.errand.is_none());
                    band[slot].errand = decision.goal.as_ref().map(name);
                }
                11..13 => {
                    if let Some(yell) = board.answer(me.id) {
                        assert!(me.can_answer(&yell) && me.errand == Some(name(&yell)));
                        (ended, answered) = (me.errand, answered + 1);
                    }
                }
                13 => {
                    board.withdraw(me.id, event);
                    ended = Some((me.id, event));
                }
                action => {
                    if action == 14 {
                        band[slot] =
                            Monster { id: me.id.next(), rows: rng.below(16), errand: None };
                        standing.retain(|((owner, _), _)| *owner != me.id);
                        reopened += usize::from(me.errand.is_some());
                    }
                    now += 1;
                    board.tick(|id| band[usize::from(id.slot())].id == id);
                    expired += standing.iter().filter(|(_, since)| now - since == 12).count();
                }
            }
            standing.retain(|&(yell, since)| Some(yell) != ended && now - since < 12);

            assert!(board.yells().iter().map(name).eq(standing.iter().map(|(yell, _)| *yell)));
            for monster in &mut band {
                monster.errand.take_if(|errand| standing.iter().all(|(yell, _)| yell != errand));
                assert_eq!(board.goal(monster.id).map(name), monster.errand);
            }
            for yell in board.yells() {
                let helpers = band.iter().filter(|monster| monster.errand == Some(name(yell)));
                assert!(helpers.clone().all(|helper| helper.can_answer(yell)));
                assert!(helpers.map(|helper| helper.id).eq(yell.helper));
            }
        }
    }
    assert!([answered, displaced, expired, reopened].iter().all(|&times| times > 500));
}
