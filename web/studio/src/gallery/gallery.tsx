import "./gallery.css";
import { t } from "../i18n.js";
import { OpenPanel } from "../open/drop.js";
import { showDialog } from "../ui/dialog.js";
import { Icon } from "../ui/icon.js";
import { SHELVES, type Example } from "./games.js";
import { Recent } from "./recent.js";

export function Gallery() {
  const showLicences = (): void => {
    showDialog({
      title: "gallery-licences",
      body: () => <pre>{document.getElementById("licences")?.textContent}</pre>,
    });
  };
  return (
    <main class="gallery">
      <div class="welcome">
        <div>
          <h1 tabIndex={-1}>{t("gallery-title")}</h1>
          <p class="lead">{t("gallery-title.about")}</p>
          <p class="privacy">
            <Icon name="shield" /> {t("gallery-privacy")}
          </p>
        </div>
        <OpenPanel />
      </div>
      <Recent />
      {SHELVES.map(({ name, games }, at) => (
        <section
          key={name}
          class="shelf"
          aria-labelledby={`shelf-${name}`}
          style={{ "--colour": `var(--series-${[0, 2, 6][at]})` }}
        >
          <h2 id={`shelf-${name}`}>{t(`shelf-${name}`)}</h2>
          <ul>
            {games.map((game) => (
              <Card key={game.name} game={game} />
            ))}
          </ul>
        </section>
      ))}
      <p class="colophon note">
        <button type="button" class="link" onClick={showLicences}>
          {t("gallery-licences")}
        </button>
      </p>
    </main>
  );
}

function Card({ game: { name, icon, form } }: { game: Example }) {
  return (
    <li>
      <a class="card" href={`#game=${name}`} data-game={name}>
        <span class="emblem">
          <Icon name={icon} />
        </span>
        <h3>{t(`game-${name}`)}</h3>
        <p class="note">{t(`game-${name}.about`)}</p>
        <span class="first-question">
          {t(`form-${form}.question`)} <Icon name="next" />
        </span>
      </a>
    </li>
  );
}
