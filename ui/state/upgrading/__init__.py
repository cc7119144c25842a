"""Migrations that take several records at once. They work on plain JSON, and call no action.

Each unit, such as a fight with its requests and steps, is moved whole or left as it is. Ids depend
on nothing but the records, so two tabs, or two imports of one backup, come to the same result.
"""
