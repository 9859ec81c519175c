"""The fight's log: reading it, narrating a turn, and correcting one."""
