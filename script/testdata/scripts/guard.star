# A guard raises the alarm when hurt, and heals once things are calm.
state(calm_after = 2.0, attackers = [], timer = None)
spec(requires = ["Health"], every = 4)
message("Alarm", attacker = nobody)
message("CalmDown")

def on_Damage(self, msg):
    if self.sender not in self.attackers:
        self.attackers.append(self.sender)
        self.broadcast(Alarm(attacker = self.sender))
    world.cancel(self.timer)
    self.timer = self.post_after(self.calm_after, self, CalmDown())

def on_CalmDown(self):
    self.attackers.clear()

def update(self, dt):
    if not self.attackers and self.Health.HP < 10:
        self.Health.HP += 1
