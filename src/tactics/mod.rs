//! The second chapter: seven minds that plan, aim, flock and ask for help.

crate::exhibit::chapter! { Tactics:
    brawler::Brawler,
    flock::Flock,
    zombie::Zombies,
    murmuration::Murmuration,
}
