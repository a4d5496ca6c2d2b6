from datetime import UTC, datetime
from zoneinfo import ZoneInfo, available_timezones

assert datetime(2024, 7, 1, 12, tzinfo=UTC).astimezone(ZoneInfo("America/New_York")).hour == 8
assert datetime(2024, 1, 1, 12, tzinfo=UTC).astimezone(ZoneInfo("America/New_York")).hour == 7
assert datetime(2012, 1, 1, tzinfo=ZoneInfo("Europe/Moscow")).isoformat().endswith("+04:00")
assert {"UTC", "Asia/Shanghai", "US/Pacific"} <= available_timezones()
print("ok")
