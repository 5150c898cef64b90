from django.urls import include, path

from campaigns.views import accounts, calendar, invite, join, log, members, switch_user, table

at_the_table = [
    path("stream/", table.stream, name="stream"),
    path("roll/", table.roll, name="roll"),
    path("time/", calendar.pass_time, name="pass-time"),
    path("time/carry-on/", calendar.carry_on, name="carry-on"),
    path("time/give-up/", calendar.give_up, name="give-up-time"),
    path("time/place/", calendar.go_to, name="go-to"),
    path("time/wanderer/", calendar.wave_off, name="wave-off"),
    path("time/edit/", calendar.edit, name="edit-calendar"),
    path("rules/", table.house_rules, name="house-rules"),
    path("rules/edit/", table.edit_house_rules, name="edit-house-rules"),
    path("rules/preset/", table.use_preset, name="use-preset"),
    path("log/", log.log, name="log"),
    path("log/<int:entry_id>/undo/", log.undo, name="undo"),
    path("log/<int:entry_id>/redo/", log.redo, name="redo"),
    path("players/", invite.players, name="players"),
    path("players/invitation/", invite.invitation, name="invitation"),
    path("players/reset-link/", invite.reset_join_link, name="reset-join-link"),
    path("players/requests/<int:reclaim_id>/", invite.answer, name="answer-request"),
    path("players/<int:member_id>/remove/", members.remove, name="remove-player"),
    path("players/<int:member_id>/role/", members.set_role, name="set-role"),
    path("archive/", members.archive, name="archive-campaign"),
    path("restore/", members.restore, name="restore-campaign"),
]

urlpatterns = [
    path("", accounts.home, name="home"),
    path("set-up/<slug:token>/", accounts.set_up, name="set-up"),
    path("enter/<slug:token>/", accounts.enter, name="enter"),
    path("sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("sign-up/", accounts.sign_up, name="sign-up"),
    path("sign-out/", switch_user.sign_out, name="sign-out"),
    path("account/", accounts.account, name="account"),
    path("account/devices/", accounts.another_device, name="another-device"),
    path("account/new-code/", accounts.replace_recovery_code, name="replace-recovery-code"),
    path("recover/", accounts.recover, name="recover"),
    path("new/", accounts.new_campaign, name="new-campaign"),
    path("join/<slug:code>/", join.join_table, name="join"),
    path("join/<slug:code>/as/<int:member_id>/", join.come_back, name="come-back"),
    path("join/<slug:code>/waiting/", join.waiting, name="waiting"),
    path("c/<int:campaign_id>/", include(at_the_table)),
]
