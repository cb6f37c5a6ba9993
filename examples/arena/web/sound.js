// A browser allows sound only after the player has pressed a key.
let audio;
addEventListener("keydown", () => { audio ??= new AudioContext(); });

// play sounds a short tone.
export function play({ Pitch, Volume }) {
  if (!audio) return;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency: Pitch });
  const fade = new GainNode(audio, { gain: Volume });
  fade.gain.setTargetAtTime(0, audio.currentTime, 0.05);
  tone.connect(fade).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.3);
}
