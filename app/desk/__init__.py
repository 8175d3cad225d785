"""Referrals to the officers, their rulings, and their view of the audit log."""
