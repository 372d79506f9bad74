"""Makes the sense table, which both encoders are trained against."""
