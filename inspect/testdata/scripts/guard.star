state(alarms = 0, motto = "halt", seen = [1, 2])
message("Alarm", level = 1)

def on_Alarm(self, msg):
    self.alarms += msg.level
    self.post(self, Damage(Amount = 1))
