//! The second chapter: seven minds that plan, aim, flock and ask for help.

mod skirmish;

crate::exhibit::chapter! { Tactics:
    brawler::Brawler,
    flock::Flock,
    gunner::Gunner,
    zombie::Zombies,
    threat::Threat,
    yell::Yell,
    swarm::Swarm,
}
