const painters = {
  circle(context, { At, Size, Flash = 0 }) {
    context.arc(At.X, At.Y, Math.max(Size.X, 0), 0, 2 * Math.PI);
    context.fill();
    context.fillStyle = `rgb(255 255 255 / ${Flash})`;
    context.fill();
  },
  box(context, { At, Size }) {
    context.fillRect(At.X - Size.X / 2, At.Y - Size.Y / 2, Size.X, Size.Y);
  },
  line(context, { At, Size }) {
    context.moveTo(At.X, At.Y);
    context.lineTo(At.X + Size.X, At.Y + Size.Y);
    context.stroke();
  },
};

// draw paints the shapes of one picture, back to front.
export function draw(context, shapes) {
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  context.lineWidth = 3;
  context.lineCap = "round";
  for (const shape of shapes) {
    context.fillStyle = context.strokeStyle = shape.Colour;
    context.beginPath();
    painters[shape.Kind](context, shape);
  }
}
