"""This computer's side: what lives in its configuration folder, and its client of the server.

Everything here is synchronous, and fails with an `errors.DeviceError`.
"""
