//! A server that gives out a seed, and checks the compact log that a client sends back.

use turnwright::{Control, Error, Game, Log, Record, Referee, Result, Setup};

fn main() -> Result<()> {
    let (game, control) = (Game::open("ogre")?, Control::default());
    let mut referee = Referee::new(&game, &Setup::choosing(["heroes"]), &control)?;

    // The second client cheats: it plays with a seed that it likes better.
    for (seed_given, seed_used) in [(7, 7), (7, 8)] {
        let upload = client(&game, seed_used)?;
        let verdict =
            Log::read("the upload", &upload[..], &control).and_then(|log| referee.verify(log, Some(seed_given)));
        assert_eq!(verdict.is_ok(), seed_given == seed_used);
        match verdict {
            Ok(outcome) => println!("accepted {} bytes: {:?} won", upload.len(), outcome.winner),
            Err(Error::Rejected(rejection)) => println!("rejected at {rejection}"),
            Err(error) => println!("not checked: {error}"),
        }
    }
    Ok(())
}

/// Plays a fight, always taking the first option, and gives its log.
fn client(game: &Game, seed: u64) -> Result<Vec<u8>> {
    let mut fight = game.fight(&Setup::choosing(["heroes"]).seeded(seed), &Control::default())?;
    fight.advance()?;
    while fight.menu().is_some() {
        fight.choose(0)?;
        fight.advance()?;
    }
    let mut log = Vec::new();
    fight.save(Record::Compact, &mut log)?;
    Ok(log)
}

#[test]
fn only_the_honest_client_is_accepted() {
    main().unwrap();
}
