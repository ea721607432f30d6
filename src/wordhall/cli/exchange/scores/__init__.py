"""`wordhall import scores`: a channel's old Scramble table."""
