def toll(weight)
  weight / 16
end
