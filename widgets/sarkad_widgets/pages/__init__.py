"""Panels on a published page, where no notebook runs around them."""
