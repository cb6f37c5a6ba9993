# Walks to and fro between two entities.
state(speed = 1.0, goal = nobody, home = nobody)
spec(requires = ["Position"])

def update(self, dt):
    if not self.goal:
        return
    left = self.goal.Position.X - self.Position.X
    step = self.speed * dt
    self.Position.X += max(-step, min(step, left))
    if abs(left) <= step:
        self.goal, self.home = self.home, self.goal
