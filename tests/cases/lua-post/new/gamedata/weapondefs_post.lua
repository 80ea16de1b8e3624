for _,wd in pairs(WeaponDefs) do wd.mygravity = wd.mygravity or 0.17 end
