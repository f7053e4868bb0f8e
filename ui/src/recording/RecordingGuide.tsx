import './recording.css';

export function RecordingGuide() {
  return (
    <section className="recording-guide soft stack" aria-label="How to record">
      <h2>How to record</h2>
      <ol>
        <li>Do the chore in the page, as you always do.</li>
        <li>To bring back a price, a list or a table, press “Collect” and point at it.</li>
        <li>
          Press “Finish”. Errand then tries the steps by itself, and stops before any that would send a form again.
        </li>
      </ol>
    </section>
  );
}
