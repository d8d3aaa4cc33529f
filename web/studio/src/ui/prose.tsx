/** Text from the engine or a game file, in which code stands between backticks. */
export function Prose({ text }: { text: string }) {
  const parts = text.split(/`([^`]*)`/);
  return (
    <>
      {parts.map((part, at) =>
        at % 2 ? (
          <code key={at} class="quoted">
            {part}
          </code>
        ) : (
          part
        ),
      )}
    </>
  );
}
